package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// findStatusMarkers notes the kinds whose comments ask a generator for a CRD, and for a status subresource in it.
func (l *lowerer) findStatusMarkers(file *ast.File) {
	from, rest := file.Name.End(), file.Comments
	for _, d := range file.Decls {
		n := sort.Search(len(rest), func(i int) bool { return rest[i].End() >= d.Pos() })
		before := rest[:n]
		rest = rest[n:]
		gen, ok := d.(*ast.GenDecl)
		hasMarker := func(marker string) bool {
			return slices.ContainsFunc(before, func(c *ast.CommentGroup) bool {
				return from < c.Pos() && slices.ContainsFunc(c.List, func(line *ast.Comment) bool { return strings.Contains(line.Text, marker) })
			})
		}
		if ok && gen.Tok == token.TYPE && len(gen.Specs) > 0 {
			name := gen.Specs[0].(*ast.TypeSpec).Name.Name
			if hasMarker("+kubebuilder:subresource:status") {
				l.unit.Statuses = append(l.unit.Statuses, l.unit.Path+"."+name)
			}
			if hasMarker("+kubebuilder:object:root") {
				l.unit.Roots = append(l.unit.Roots, l.unit.Path+"."+name)
			}
		}
		from = d.End()
	}
}

var defaultMarker = regexp.MustCompile(`^//\s*\+(?:kubebuilder:)?default:?=\s*(.*?)\s*$`)

// findDefaultMarkers notes the fields whose comments give them a default in the CRD, other than what Go reads anyway.
func (l *lowerer) findDefaultMarkers(file *ast.File) {
	for _, d := range file.Decls {
		gen, ok := d.(*ast.GenDecl)
		if !ok || gen.Tok != token.TYPE {
			continue
		}
		for _, spec := range gen.Specs {
			spec := spec.(*ast.TypeSpec)
			if s, ok := spec.Type.(*ast.StructType); ok {
				for _, f := range s.Fields.List {
					if len(f.Names) == 1 && l.hasDefault(f) {
						l.unit.Defaulted = append(l.unit.Defaulted, spec.Name.Name+"."+f.Names[0].Name)
					}
				}
			}
		}
	}
}

func (l *lowerer) hasDefault(f *ast.Field) bool {
	if f.Doc == nil {
		return false
	}
	return slices.ContainsFunc(f.Doc.List, func(line *ast.Comment) bool {
		marker := defaultMarker.FindStringSubmatch(line.Text)
		if marker == nil {
			return false
		}
		_, isPointer := l.Info.TypeOf(f.Type).(*types.Pointer)
		return isPointer || !slices.Contains([]string{"", "0", "false", "{}", "[]"}, strings.Trim(marker[1], "\"`"))
	})
}
