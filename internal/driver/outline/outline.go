// Package outline reduces Go source to what its importers can see.
//
// Most of the text of a dependency is comments, function bodies and tables. Cutting those out with
// a pass over the bytes costs far less than parsing them and throwing the syntax away.
package outline

import "bytes"

// Append appends to dst the source without its comments, and with function bodies and the elements
// of composite literals left out. Declarations keep their types and their lines. Where the source
// is malformed, the rest of it is copied for the parser to complain about.
func Append(dst, src []byte) []byte {
	depth := 0       // of the braces that are kept
	counted := false // the next literal is an array whose elements give its length
	for i := 0; i < len(src); {
		start := i
		for i < len(src) && !significant[src[i]] {
			i++
		}
		dst = append(dst, src[start:i]...)
		if i == len(src) {
			break
		}
		end := tokenEnd(src, i)
		switch text := src[i:end]; {
		case text[0] == '/' && len(text) > 1:
			dst = appendNewlines(append(dst, ' '), text)
		case text[0] == '{' && depth == 0 && !opensType(dst):
			if end = blockEnd(src, i); end < 0 {
				return append(dst, src[i:]...)
			}
			if counted {
				dst = append(dst, src[i:end]...)
			} else {
				dst = append(appendNewlines(append(dst, '{'), src[i:end]), '}')
			}
			counted = false
		default:
			switch text[0] {
			case '{':
				depth++
			case '}':
				depth--
			case '[':
				counted = counted || bytes.HasPrefix(bytes.TrimLeft(src[end:], space), []byte("..."))
			}
			dst = append(dst, text...)
		}
		i = end
	}
	return dst
}

const space = " \t\r\n"

var significant = [256]bool{'/': true, '"': true, '\'': true, '`': true, '{': true, '}': true, '[': true}

// tokenEnd returns the end of the comment, literal or single byte at i.
func tokenEnd(src []byte, i int) int {
	switch c := src[i]; {
	case c == '"' || c == '\'':
		for i++; i < len(src) && src[i] != c; i++ {
			if src[i] == '\\' {
				i++
			}
		}
		return min(i+1, len(src))
	case c == '`':
		if n := bytes.IndexByte(src[i+1:], '`'); n >= 0 {
			return i + n + 2
		}
	case c == '/' && i+1 < len(src) && src[i+1] == '/':
		if n := bytes.IndexByte(src[i:], '\n'); n >= 0 {
			return i + n
		}
		return len(src)
	case c == '/' && i+1 < len(src) && src[i+1] == '*':
		if n := bytes.Index(src[i+2:], []byte("*/")); n >= 0 {
			return i + n + 4
		}
	}
	return i + 1
}

// blockEnd returns the offset after the brace that matches the one at i, or -1.
func blockEnd(src []byte, i int) int {
	for depth := 0; i < len(src); {
		c := src[i]
		if !significant[c] {
			i++
			continue
		}
		i = tokenEnd(src, i)
		switch c {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// opensType reports whether a brace after the text starts the members of a struct or an interface.
func opensType(text []byte) bool {
	text = bytes.TrimRight(text, space)
	start := len(text)
	for start > 0 && inWord(text[start-1]) {
		start--
	}
	word := string(text[start:])
	return word == "struct" || word == "interface"
}

func inWord(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

func appendNewlines(dst, text []byte) []byte {
	for range bytes.Count(text, []byte{'\n'}) {
		dst = append(dst, '\n')
	}
	return dst
}
