// Package auditlog reads the writes in the audit logs of Kubernetes API servers, as a stream.
package auditlog

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// StandardInput is the path that stands for it.
const StandardInput = "-"

// Counts say how much was read.
type Counts struct {
	Files      int       `json:"files"`
	PassedOver int       `json:"passedOver"` // files in a folder that are no audit logs
	Events     int       `json:"events"`
	Damaged    int       `json:"damaged"` // lines that are cut, or hold no event
	Writes     int       `json:"writes"`  // requests, each once
	Bodies     int       `json:"bodies"`  // those among them whose body is logged
	First      time.Time `json:"first,omitzero"`
	Last       time.Time `json:"last,omitzero"`
}

// include widens the span of the log to a time, unless that is zero.
func (c *Counts) include(t time.Time) {
	if !t.IsZero() && (c.First.IsZero() || t.Before(c.First)) {
		c.First = t
	}
	if t.After(c.Last) {
		c.Last = t
	}
}

// Read hands each request that writes to visit, once. A path is a file, which may be compressed, a folder of such files, or
// StandardInput. Files are merged in the order of time, so it does not matter which server took a request.
func Read(paths []string, stdin io.Reader, visit func(*Request)) (Counts, error) {
	m := new(merger)
	defer m.close()
	for _, path := range paths {
		if err := m.add(path, stdin); err != nil {
			return m.Counts, err
		}
	}
	var writes, bodies int
	requests := newOnce(func(r *Request) {
		if writes++; r.Sent != "" || r.Reply != "" {
			bodies++
		}
		visit(r)
	})
	err := m.runAhead(requests.add)
	requests.flush()
	m.Writes, m.Bodies = writes, bodies
	return m.Counts, err
}

// batchSize is how many bytes of requests are handed from one goroutine to the other at once.
const batchSize = 256 << 10

// runAhead is like run, but reads on while visit works.
func (m *merger) runAhead(visit func(*Request)) (err error) {
	full, empty := make(chan []Request, 1), make(chan []Request, 3)
	for range cap(empty) {
		empty <- nil
	}
	go func() {
		defer close(full)
		batch, size := <-empty, 0
		err = m.run(func(r *Request) {
			if batch, size = append(batch, *r), size+r.size(); size >= batchSize {
				full <- batch
				batch, size = <-empty, 0
			}
		})
		full <- batch
	}()
	for batch := range full {
		for i := range batch {
			visit(&batch[i])
		}
		clear(batch)
		empty <- batch[:0]
	}
	return err
}

// file is one log, and the write that it is to give next.
type file struct {
	name string
	*stream
	closer io.Closer
	ahead  Request
}

func (f *file) open() error {
	opened, err := os.Open(f.name)
	if err != nil {
		return err
	}
	if f.stream, err = newStream(opened); err != nil {
		opened.Close()
		return fmt.Errorf("%s: %w", f.name, err)
	}
	f.closer = opened
	return nil
}

func (f *file) close() {
	if f.closer != nil {
		f.closer.Close()
	}
	f.stream, f.closer = nil, nil
}

// merger holds open only the files whose time has come, so a folder may have any number.
type merger struct {
	Counts
	open   []*file
	closed []*file // each with the time at which it starts, in ahead
}

func (m *merger) add(path string, stdin io.Reader) (err error) {
	f := &file{name: path}
	if path == StandardInput {
		f.name = "standard input"
		if f.stream, err = newStream(stdin); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		return m.start(f)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return m.addFolder(path)
	}
	if err := f.open(); err != nil {
		return err
	}
	return m.start(f)
}

func (m *merger) addFolder(dir string) error {
	before, cause := len(m.closed), errors.New("it has no files")
	// With the separator, a link to a folder is followed.
	err := filepath.WalkDir(dir+string(filepath.Separator), func(name string, _ fs.DirEntry, err error) error {
		if info, _ := os.Stat(name); err != nil || info == nil || !info.Mode().IsRegular() {
			return err
		}
		start, notALog, err := probe(name)
		switch {
		case err != nil:
			return err
		case notALog != nil:
			m.PassedOver, cause = m.PassedOver+1, notALog
		default:
			m.closed = append(m.closed, &file{name: name, ahead: Request{Time: start}})
		}
		return nil
	})
	if err == nil && len(m.closed) == before {
		return fmt.Errorf("%s holds no audit log: %w", dir, cause)
	}
	return err
}

// probeLines is how many lines without an event show that a file in a folder is something else.
const probeLines = 1000

// probe returns when a log starts, or why the file is none.
func probe(name string) (start time.Time, notALog, err error) {
	f := &file{name: name}
	if err := f.open(); errors.Is(err, errArchive) || isCut(err) {
		return start, err, nil
	} else if err != nil {
		return start, nil, err
	}
	defer f.close()
	f.giveUpAfter = probeLines
	if f.next(&f.ahead); f.Events == 0 {
		return start, fmt.Errorf("%s: %w", name, noEvents(f.head)), f.err
	}
	return f.First, nil, f.err
}

// start takes the first write from an open file.
func (m *merger) start(f *file) error {
	m.open = append(m.open, f)
	return m.advance(f)
}

// advance takes the next write from a file, or else is done with it.
func (m *merger) advance(f *file) error {
	if f.next(&f.ahead) {
		return nil
	}
	defer f.close()
	m.open = slices.DeleteFunc(m.open, func(other *file) bool { return other == f })
	m.Files, m.Events, m.Damaged = m.Files+1, m.Events+f.Events, m.Damaged+f.Damaged
	m.include(f.First)
	m.include(f.Last)
	switch {
	case f.err != nil:
		return fmt.Errorf("%s: %w", f.name, f.err)
	case f.Events == 0:
		return fmt.Errorf("%s: %w", f.name, noEvents(f.head))
	}
	return nil
}

func (m *merger) run(visit func(*Request)) (err error) {
	byTime := func(a, b *file) int { return a.ahead.Time.Compare(b.ahead.Time) }
	slices.SortStableFunc(m.closed, byTime)
	for err == nil && len(m.open)+len(m.closed) > 0 {
		var earliest *file
		if len(m.open) > 0 {
			earliest = slices.MinFunc(m.open, byTime)
		}
		if len(m.closed) == 0 || earliest != nil && byTime(earliest, m.closed[0]) < 0 {
			visit(&earliest.ahead)
			err = m.advance(earliest)
			continue
		}
		f := m.closed[0]
		if m.closed, err = m.closed[1:], f.open(); err == nil {
			err = m.start(f)
		}
	}
	return err
}

func (m *merger) close() {
	for _, f := range m.open {
		f.close()
	}
}
