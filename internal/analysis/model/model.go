// Package model owns the facts, and tells the analyzers what a package does.
package model

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/lower"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/lint/config"
)

// Analyzer is the only analyzer that reads function bodies. Its result is a *Package.
var Analyzer = &analysis.Analyzer{
	Name:             "conflictlintmodel",
	Doc:              "summarise what functions do to the Kubernetes API",
	Requires:         []*analysis.Analyzer{config.Analyzer},
	FactTypes:        []analysis.Fact{new(Fact)},
	ResultType:       reflect.TypeFor[*Package](),
	RunDespiteErrors: true,
	Run:              run,
}

// Package is what the engine found in one package.
type Package struct {
	Traces      []*Trace
	Controllers []*Controller // those that this package defines
	Stats       Stats
	TestCode    source.TestCode
	Program     *Program // or nil

	// Asking is held while an analyzer asks questions, since the answers are remembered as they are found.
	Asking sync.Mutex

	code    *ir.Unit
	library *ir.Library
	fact    *Fact
	imports map[string]*Fact
	types   *types.Package

	sent      map[*Controller][]*valueflow.Write
	elsewhere []*Controller // see AddRivals

	// What has been worked out on demand.
	visible   []*Controller
	writers   map[string][]Writer
	testRoles map[catalog.Role]bool
	testSetup []*ir.Func
	statuses  map[string]bool
	wirings   map[string]Call
}

// Trace is a trace from one of the package's functions.
type Trace struct {
	*valueflow.Graph
	Controller *Controller     // if the function is a reconciler
	Handed     bool            // it is no reconciler, and is used as a value that the engine has lost sight of
	Lent       provenance.Loan // what its framework hands it from a cache
}

// Stats say how much of a package was seen, so that silence can be trusted.
type Stats struct {
	Writes      int          // write calls outside test code
	UnknownKind []source.Pos // those among them whose kind is not known here
	KindGiven   []source.Pos // writes in imported helpers, to which this package gives a kind
	Skipped     []Problem    // functions past a limit
	Panics      []Problem    // functions on which the engine failed
}

// Problem names a function that was not analysed in full, and why.
type Problem struct {
	Func   string
	Pos    source.Pos
	Reason string
	Gap    tristate.Gap // of one that is skipped
}

func run(pass *analysis.Pass) (any, error) {
	p := &Package{
		imports: map[string]*Fact{}, types: pass.Pkg, sent: map[*Controller][]*valueflow.Write{},
		testRoles: map[catalog.Role]bool{}, statuses: map[string]bool{}, wirings: map[string]Call{},
	}
	standard, own := classifyPackage(pass)
	var paths []string
	var facts []*Fact
	for _, imp := range pass.Pkg.Imports() {
		paths = append(paths, imp.Path())
		if f := new(Fact); pass.ImportPackageFact(imp, f) {
			facts, p.imports[catalog.Unvendor(imp.Path())] = append(facts, f), f
		}
	}
	if standard || !catalog.Summarised(pass.Pkg.Path(), own, paths) {
		return p, nil
	}
	p.fact = newFact(nil, facts)
	// SSA cannot be built on a package with type errors. Its importers still get what lies beneath it.
	if len(pass.TypeErrors) == 0 && complete(pass.Pkg) {
		p.guarded("the package", source.Span(pass.Fset, pass.Files[0].Package, pass.Files[0].Package), func() {
			p.fact = newFact(p.analyse(pass, own, paths), facts)
			p.Program = p.describeProgram()
		})
	}
	pass.ExportPackageFact(p.fact)
	return p, nil
}

func complete(pkg *types.Package) bool {
	return !slices.ContainsFunc(pkg.Imports(), func(imp *types.Package) bool { return imp.Name() == "" })
}

// guarded turns a panic into a problem that names where it happened.
func (p *Package) guarded(name string, pos source.Pos, work func()) {
	defer func() {
		if r := recover(); r != nil {
			p.fail(name, pos, fmt.Sprint(r))
		}
	}()
	work()
}

func (p *Package) fail(name string, pos source.Pos, reason string) {
	if problem := (Problem{Func: name, Pos: pos, Reason: reason}); !slices.Contains(p.Stats.Panics, problem) {
		p.Stats.Panics = append(p.Stats.Panics, problem)
	}
}

func (p *Package) skip(name string, pos source.Pos, gap tristate.Gap) {
	p.Stats.Skipped = append(p.Stats.Skipped, Problem{name, pos, gap.String(), gap})
}

func (p *Package) analyse(pass *analysis.Pass, own bool, imports []string) *unit {
	u := &unit{header: header{Client: slices.ContainsFunc(imports, catalog.IsClientLibrary)}}
	lib := ir.NewLibrary()
	for _, dep := range p.fact.units {
		lib.Add(dep.Path, dep.code)
		u.Client = u.Client || dep.Client
	}
	p.TestCode = source.FindTestCode(pass.Fset, pass.Files, pass.TypesInfo)
	p.code = lower.LowerPackage(lower.Package{
		Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo, Imports: lib, Stubs: own && !u.Client,
		TestCode: p.TestCode, Skip: p.skip, Fail: p.fail,
	})
	u.Path, u.content, u.Statuses = p.code.Path, p.code, p.code.Statuses
	u.Handlers, u.Lends, u.Roots = p.code.Handlers, p.code.Lends, p.code.Roots
	u.CreatesManager, u.ReadYourWrites = createsManager(p.code), findReadYourWrites(p.code, lib)
	if !own {
		return u
	}
	lib.Add(u.Path, u.code)
	p.library = lib
	settings := pass.ResultOf[config.Analyzer].(*config.Settings)
	s := &survey{Package: p, env: &valueflow.Env{Library: lib, Unit: p.code, Helpers: settings.Helpers, TypeOf: p.TypeOf}, name: pass.Pkg.Name()}
	s.run()
	u.Controllers, u.Statuses = p.Controllers, slices.Concat(u.Statuses, s.count())
	return u
}

// Owns reports whether a frame's function belongs to this package.
func (p *Package) Owns(f *valueflow.Frame) bool { return f.Fn.Unit.Unit == p.code }

// HasStatus reports whether this package or an import shows that a kind has a status subresource.
func (p *Package) HasStatus(kind string) bool {
	has, known := p.statuses[kind]
	if !known {
		has = catalog.BuiltIn(kind) || slices.ContainsFunc(p.fact.units, func(u *unit) bool { return slices.Contains(u.Statuses, kind) })
		p.statuses[kind] = has
	}
	return has
}

// Inside returns the last point in this package on the way to p, which is invalid if there is none.
func (p *Package) Inside(at valueflow.Point) valueflow.Point {
	for q := range at.Stack {
		if p.Owns(q.F) {
			return q
		}
	}
	return valueflow.Point{}
}

// TypeOf returns the Go type of a kind, or nil if it is not among the package's imports.
func (p *Package) TypeOf(kind string) types.Type {
	for seen, i := []*types.Package{p.types}, 0; i < len(seen); i++ {
		if catalog.CanonicalName(catalog.Unvendor(seen[i].Path())) == ir.PackageOf(kind) {
			if name := seen[i].Scope().Lookup(catalog.Short(kind)); name != nil {
				return name.Type()
			}
		}
		for _, imported := range seen[i].Imports() {
			if !slices.Contains(seen, imported) {
				seen = append(seen, imported)
			}
		}
	}
	return nil
}
