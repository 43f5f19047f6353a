package driver

import (
	"go/types"
	"os"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// passes runs analyzers on one package. It supports package facts only, and like go vet only those
// of direct imports. Facts are shared, not encoded, so nothing may change one.
type passes struct {
	base     analysis.Pass
	imported []analysis.PackageFact
	exported []analysis.Fact
	results  map[*analysis.Analyzer]any
}

func (r *run) newPasses(u *unit, s *syntax) (*passes, error) {
	p := &passes{results: map[*analysis.Analyzer]any{config.Analyzer: u.settings, report.FocusAnalyzer: u.focus}}
	for _, dep := range u.deps {
		facts, err := dep.facts()
		if err != nil {
			return nil, err
		}
		for _, fact := range facts {
			p.imported = append(p.imported, analysis.PackageFact{Package: dep.types, Fact: fact})
		}
	}
	p.base = analysis.Pass{
		Fset: r.fset, Files: s.files, IgnoredFiles: u.Ignored, Module: u.Module,
		Pkg: u.types, TypesInfo: s.info, TypesSizes: r.sizes,
		Report: func(analysis.Diagnostic) {}, // results say more than diagnostics can
		ReadFile: func(name string) ([]byte, error) {
			if src, ok := s.text[name]; ok {
				return src, nil
			}
			return nil, &os.PathError{Op: "read", Path: name, Err: os.ErrNotExist}
		},
		ImportPackageFact: p.importFact,
		ExportPackageFact: func(fact analysis.Fact) { p.exported = append(p.exported, fact) },
	}
	return p, nil
}

func (p *passes) importFact(pkg *types.Package, into analysis.Fact) bool {
	for _, imported := range p.imported {
		if imported.Package == pkg && reflect.TypeOf(imported.Fact) == reflect.TypeOf(into) {
			reflect.ValueOf(into).Elem().Set(reflect.ValueOf(imported.Fact).Elem())
			return true
		}
	}
	return false
}

// result runs an analyzer, after those that it requires, unless it has run already.
func (p *passes) result(a *analysis.Analyzer) (result any, err error) {
	if result, ok := p.results[a]; ok {
		return result, nil
	}
	pass := p.base
	pass.Analyzer, pass.ResultOf = a, map[*analysis.Analyzer]any{}
	for _, required := range a.Requires {
		if pass.ResultOf[required], err = p.result(required); err != nil {
			return nil, err
		}
	}
	if result, err = a.Run(&pass); err == nil {
		p.results[a] = result
	}
	return result, err
}

// factsOf returns the facts of one type.
func factsOf[F analysis.Fact](facts []analysis.Fact) []F {
	var matching []F
	for _, fact := range facts {
		if f, ok := fact.(F); ok {
			matching = append(matching, f)
		}
	}
	return matching
}
