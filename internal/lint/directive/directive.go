// Package directive reads the comments that silence findings.
package directive

import (
	"errors"
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/suggest"
)

// Scope is a run of lines in one file.
type Scope struct {
	File     string
	From, To int32
}

// Contains reports whether p starts in the scope.
func (s Scope) Contains(p source.Pos) bool {
	return p.File == s.File && s.From <= p.Line && p.Line <= s.To
}

// Ignore is one of the names in a //conflictlint:ignore comment.
type Ignore struct {
	Pos   source.Pos // the comment
	Name  string     // a check or an analyzer
	Scope Scope
}

// Names reports whether the directive is about the given check.
func (d Ignore) Names(check string) bool {
	return d.Name == check || strings.HasPrefix(check, d.Name+"/")
}

// Malformed is a directive that is not written as it must be.
type Malformed struct {
	Pos     source.Pos
	Message string
}

// Set holds the directives that matter to one package.
type Set struct {
	Own       []Ignore
	Imported  []Ignore // those of all that the package imports, directly or not
	Nolint    []Scope  // where golangci-lint would drop our findings
	Malformed []Malformed

	NearMisses []Malformed // comments that were meant as directives; unlike the malformed, they fail no run
}

// read adds the directives of one file.
func (s *Set) read(fset *token.FileSet, f *ast.File) {
	for _, group := range f.Comments {
		for _, c := range group.List {
			names, err := parse(c.Text)
			if isNolint(c.Text) {
				s.Nolint = append(s.Nolint, nolintScope(fset, f, group))
			} else if len(names) == 0 && err == nil && isNearMiss(c.Text) {
				s.NearMisses = append(s.NearMisses, Malformed{source.Span(fset, c.Pos(), c.End()), nearMissHint})
			}
			if len(names) == 0 && err == nil {
				continue
			}
			pos := source.Span(fset, c.Pos(), c.End())
			if err != nil {
				s.Malformed = append(s.Malformed, Malformed{pos, err.Error()})
			}
			scope := ignoreScope(fset, f, group, c)
			for _, name := range names {
				s.Own = append(s.Own, Ignore{pos, name, scope})
			}
		}
	}
}

// parse returns the valid names in an ignore directive, and what is wrong with it. Any other comment
// gives neither.
func parse(comment string) (names []string, err error) {
	text, ok := strings.CutPrefix(comment, "//")
	trimmed := strings.TrimLeft(text, " ")
	rest, ours := strings.CutPrefix(trimmed, "conflictlint:")
	if !ok || !ours || rest == "" || unicode.IsSpace(rune(rest[0])) {
		return nil, nil
	}
	words := strings.Fields(rest)
	if len(words) == 0 {
		return nil, nil
	}
	if words[0] != "ignore" {
		if trimmed != text {
			return nil, nil // prose
		}
		return nil, suggest.Unknown("directive", "conflictlint:"+words[0], []string{"conflictlint:ignore"})
	}
	list, reason := "", words[1:]
	for len(reason) > 0 && (list == "" || strings.HasSuffix(list, ",")) {
		list, reason = list+reason[0], reason[1:]
	}
	if list == "" {
		return nil, errors.New("//conflictlint:ignore needs a check or an analyzer, and then a reason")
	}
	for name := range strings.SplitSeq(list, ",") {
		if bad := config.CheckName(name); bad != nil {
			err = errors.New("//conflictlint:ignore: " + bad.Error())
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if err == nil && len(reason) == 0 {
		err = errors.New("//conflictlint:ignore needs a reason after " + list)
	}
	return names, err
}

// ignoreScope returns the file for a comment above the package clause, the line for one that follows
// code, and otherwise the declaration or statement that starts below its group.
func ignoreScope(fset *token.FileSet, f *ast.File, group *ast.CommentGroup, c *ast.Comment) Scope {
	at := source.Span(fset, c.Pos(), c.Pos())
	if c.Pos() < f.Package {
		return Scope{at.File, 1, math.MaxInt32}
	}
	below := line(fset, group.End()) + 1
	scope, trailing := Scope{at.File, below, below}, false
	ast.Inspect(f, func(n ast.Node) bool {
		if _, comment := n.(*ast.CommentGroup); n == nil || comment {
			return false
		}
		from, to := line(fset, n.Pos()), line(fset, n.End())
		if from == at.Line && n.Pos() < c.Pos() || to == at.Line && n.End() <= c.Pos() {
			trailing = true
		}
		if from == below {
			scope.To = max(scope.To, to)
		}
		return n == ast.Node(f) || from <= below && at.Line <= to
	})
	if trailing {
		return Scope{at.File, at.Line, at.Line}
	}
	return scope
}

func line(fset *token.FileSet, pos token.Pos) int32 { return source.Span(fset, pos, pos).Line }
