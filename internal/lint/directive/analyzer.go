package directive

import (
	"cmp"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/config"
)

// Analyzer yields the *Set of each package. It needs comments, and no types.
var Analyzer = &analysis.Analyzer{
	Name:             "conflictlintdirective",
	Doc:              "read the comments that silence findings",
	FactTypes:        []analysis.Fact{new(Fact)},
	ResultType:       reflect.TypeFor[*Set](),
	RunDespiteErrors: true,
	Run:              run,
}

// Fact carries the ignore directives of a package and of all that it imports, so that a directive at a
// write reaches the write's callers. Most packages have none, and then export no fact.
type Fact struct{ Ignores []Ignore }

// AFact marks Fact as an analysis.Fact.
func (*Fact) AFact() {}

func run(pass *analysis.Pass) (any, error) {
	s := new(Set)
	version := ""
	if pass.Module != nil {
		version = pass.Module.Version
	}
	// What a library's authors chose to ignore is not the user's choice.
	if config.Own(source.Dir(pass), pass.Pkg.Path(), version) {
		for _, f := range pass.Files {
			s.read(pass.Fset, f)
		}
	}
	// go vet keeps only the facts of direct imports.
	for _, pkg := range pass.Pkg.Imports() {
		if fact := new(Fact); pass.ImportPackageFact(pkg, fact) {
			s.Imported = append(s.Imported, fact.Ignores...)
		}
	}
	s.Imported = sorted(s.Imported)
	if all := slices.Concat(s.Own, s.Imported); len(all) > 0 {
		pass.ExportPackageFact(&Fact{sorted(all)})
	}
	return s, nil
}

func sorted(list []Ignore) []Ignore {
	slices.SortFunc(list, func(a, b Ignore) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Name, b.Name)) })
	return slices.Compact(list)
}
