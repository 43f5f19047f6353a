package auditlog

import (
	"math/bits"
	"strings"

	"github.com/tidwall/gjson"
)

// maxDepth is how deeply JSON may nest, as for the API server.
const maxDepth = 10_000

// scanner checks a JSON text and picks values from it in one pass, which is where the time for a log goes. It does not
// check how a number or an escape is spelt. After an error it yields nothing more.
type scanner struct {
	text      string
	at, depth int
	failed    bool
}

func (s *scanner) fail() { s.failed, s.at = true, len(s.text) }

// isDone reports whether all of the text was read, and was sound.
func (s *scanner) isDone() bool { return s.peek() == 0 && s.at == len(s.text) && !s.failed }

// peek returns the next byte that is no space, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

// take passes the next byte, if it is c.
func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

// more reports whether an item follows the one that was read, or else wants the bracket that closes the list.
func (s *scanner) more(closing byte) bool {
	if s.take(',') {
		return true
	}
	if !s.take(closing) {
		s.fail()
	}
	return false
}

// members calls read with each key of an object, to read the value. Anything but an object is passed over.
func (s *scanner) members(read func(key string)) {
	if !s.take('{') {
		s.skip()
		return
	}
	for more := !s.take('}'); more; more = s.more('}') {
		read(s.key())
	}
}

// key reads a key as it is spelt, and its colon.
func (s *scanner) key() string {
	key, _ := s.quoted()
	if !s.take(':') {
		s.fail()
	}
	return key
}

// member reads an object, and returns the text of one member's value, or "".
func (s *scanner) member(wanted string) (value string) {
	s.members(func(key string) {
		if raw := s.raw(); key == wanted {
			value = raw
		}
	})
	return value
}

// string reads a value, and returns it if it is a string.
func (s *scanner) string() string {
	if s.peek() != '"' {
		s.skip()
		return ""
	}
	start := s.at
	text, hasEscapes := s.quoted()
	if hasEscapes {
		return gjson.Parse(s.text[start:s.at]).Str
	}
	return text
}

// raw reads a value, and returns its text.
func (s *scanner) raw() string {
	s.peek()
	start := s.at
	s.skip()
	return s.text[start:s.at]
}

func (s *scanner) skip() {
	if s.depth++; s.depth > maxDepth {
		s.fail()
	}
	switch s.peek() {
	case '"':
		s.quoted()
	case '{':
		s.at++
		for more := !s.take('}'); more; more = s.more('}') {
			s.key()
			s.skip()
		}
	case '[':
		s.at++
		for more := !s.take(']'); more; more = s.more(']') {
			s.skip()
		}
	default:
		s.skipLiteral()
	}
	s.depth--
}

func (s *scanner) skipLiteral() {
	rest := s.text[s.at:]
	for _, word := range [...]string{"true", "false", "null"} {
		if strings.HasPrefix(rest, word) {
			s.at += len(word)
			return
		}
	}
	n := 0
	for n < len(rest) && ('0' <= rest[n] && rest[n] <= '9' || strings.IndexByte("+-.eE", rest[n]) >= 0) {
		n++
	}
	if s.at += n; n == 0 {
		s.fail()
	}
}

// quoted reads a string, and returns what stands between its quotes.
func (s *scanner) quoted() (text string, hasEscapes bool) {
	if s.take('"') {
		for i := special(s.text, s.at); i < len(s.text) && s.text[i] >= ' '; i = special(s.text, i+2) {
			if s.text[i] == '"' {
				text, s.at = s.text[s.at:i], i+1
				return text, hasEscapes
			}
			hasEscapes = true
		}
	}
	s.fail()
	return "", false
}

// special returns the place, from i on, of the first quote, backslash or control character; or one beyond the text.
func special(text string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		b := text[i : i+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// An ASCII byte gets its high bit from a subtraction only if it is less than what is taken.
		if found := (((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones) | (word - ' '*ones)) &^ word & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}
