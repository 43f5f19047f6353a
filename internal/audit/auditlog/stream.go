package auditlog

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLine    = 32 << 20 // an event holds two objects, each of at most 3 MB, but a batch holds many
	bufferSize = 64 << 10
	headSize   = 4 << 10
)

// stream yields the writes in one file.
type stream struct {
	Counts
	lines *bufio.Reader
	long  []byte         // a line that the buffer cannot hold
	batch []gjson.Result // what is left of an EventList
	head  []byte         // how the text starts, to tell what it is if it is no audit log
	err   error

	giveUpAfter int // the number of damaged lines that end a stream with no event so far; 0 for none
}

func newStream(r io.Reader) (*stream, error) {
	raw := bufio.NewReaderSize(r, bufferSize)
	r = raw
	if magic, _ := raw.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) { // an error comes again with the first line
		unzipped, err := gzip.NewReader(raw)
		if err != nil {
			return nil, err
		}
		r = unzipped
	}
	s := &stream{lines: bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), bufferSize)}
	head, err := s.lines.Peek(headSize)
	if s.head = bytes.Clone(head); isArchive(head) {
		return nil, errArchive
	}
	if err != nil && !isCut(err) && !errors.Is(err, io.EOF) { // those come again after the last line
		return nil, err
	}
	return s, nil
}

// next reads the next write into r. At the end it returns false, and s.err tells if that is an error.
func (s *stream) next(r *Request) bool {
	for {
		text, ok := s.document()
		if !ok {
			return false
		}
		*r = Request{}
		switch is := r.parse(text); is {
		case damaged:
			s.Damaged++
		case eventList:
			s.batch = gjson.Get(text, "items").Array()
		default:
			s.Events++
			if s.include(r.Time); is == writeEvent {
				return true
			}
		}
	}
}

// document returns the next text that may be an event.
func (s *stream) document() (text string, ok bool) {
	if len(s.batch) > 0 {
		text, s.batch = s.batch[0].Raw, s.batch[1:]
		return text, true
	}
	for s.lines != nil && !s.hasGivenUp() {
		if line := bytes.TrimSpace(s.line()); len(line) > 0 {
			// "oc adm node-logs" and "kubectl logs" can put a node or a time before each line.
			return string(line[max(bytes.IndexByte(line, '{'), 0):]), true
		}
	}
	return "", false
}

func (s *stream) hasGivenUp() bool {
	return s.giveUpAfter > 0 && s.Events == 0 && s.Damaged >= s.giveUpAfter
}

// line returns the next line, which lasts until the next call. Of one that is too long, it returns only a part.
func (s *stream) line() []byte {
	line, err := s.lines.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		for s.long = append(s.long[:0], line...); errors.Is(err, bufio.ErrBufferFull); {
			if line, err = s.lines.ReadSlice('\n'); len(s.long) < maxLine {
				s.long = append(s.long, line...)
			}
		}
		line = s.long
	}
	switch {
	case err == nil:
		return line
	case isCut(err) && len(line) == 0:
		s.Damaged++ // a part of a line is counted by the caller
	case !isCut(err) && !errors.Is(err, io.EOF):
		s.err = err
	}
	s.lines = nil
	return line
}

// isCut reports whether an error says that a compressed file is damaged from here on.
func isCut(err error) bool {
	var corrupt flate.CorruptInputError
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) || errors.As(err, &corrupt)
}
