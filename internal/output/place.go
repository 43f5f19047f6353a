// Package output prints the outcome of a run, for people and for other programs.
package output

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// Place is a position as it is printed.
type Place struct {
	File   string `json:"file"`
	Line   int32  `json:"line"`
	Column int32  `json:"column"` // in bytes, from 1
}

// At returns the place of pos, with its file relative to dir.
func At(dir string, pos source.Pos) Place {
	return Place{File: Relative(dir, pos.File), Line: pos.Line, Column: pos.Col}
}

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Relative spells a path relative to dir, with forward slashes.
func Relative(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

// Printable replaces the control characters in text from source files, which would otherwise start
// a new line or command the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// sources holds the lines of the files that have been asked for.
type sources map[string][][]byte

func (s sources) lines(file string) [][]byte {
	lines, read := s[file]
	if !read {
		if text, err := os.ReadFile(file); err == nil {
			lines = bytes.Split(text, []byte("\n"))
		}
		s[file] = lines
	}
	return lines
}

// split cuts the line of pos into the text before its span, in it, and after it.
func (s sources) split(pos source.Pos) (before, span, after string, ok bool) {
	lines := s.lines(pos.File)
	if !pos.IsValid() || int(pos.Line) > len(lines) {
		return "", "", "", false
	}
	line := string(bytes.TrimSuffix(lines[pos.Line-1], []byte("\r")))
	start := min(max(int(pos.Col)-1, 0), len(line))
	end := min(start+int(pos.Len), len(line))
	return line[:start], line[start:end], line[end:], true
}
