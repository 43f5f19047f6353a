// Package source names places in source files in a form that survives the trip between packages.
package source

import (
	"cmp"
	"fmt"
	"go/token"
	"strings"
)

// Pos is a span of a file. Unlike token.Pos, it means the same in every process.
type Pos struct {
	File      string // absolute
	Line, Col int32
	Len       int32 // in bytes
}

// Span returns the place of the syntax from start to end, in a file that an editor can open: the file
// that was parsed, whatever its //line directives say, or for cgo's output the file that cgo read.
func Span(fset *token.FileSet, start, end token.Pos) Pos {
	f := fset.File(start)
	if f == nil {
		return Pos{}
	}
	p := f.PositionFor(start, fromCgo(f))
	return Pos{File: p.Filename, Line: int32(p.Line), Col: int32(max(p.Column, 1)), Len: int32(max(end-start, 0))}
}

// fromCgo reports whether f is cgo's translation of a file. The build cache gives those no extension.
func fromCgo(f *token.File) bool {
	return !strings.HasSuffix(f.Name(), ".go") || strings.HasSuffix(f.Name(), ".cgo1.go")
}

// IsValid reports whether p names a place.
func (p Pos) IsValid() bool { return p.Line > 0 }

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// Compare orders places by file, then by where they start, then by length.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col), cmp.Compare(p.Len, q.Len))
}
