package report

import (
	"encoding/gob"
	"fmt"
	"reflect"
	"runtime"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/directive"
)

// NewAnalyzer makes the analyzer that runs the given checks, in order. Its result is a *Result.
// Its diagnostics are the findings that fail the run, and any problems.
//
// Analyzers that run together need different Tag types, since a fact type may belong to only one analyzer.
func NewAnalyzer[Tag any](name string, checks ...func(*Pass)) *analysis.Analyzer {
	gob.Register(new(defectFact[Tag]))
	// Drivers run an analyzer with facts on dependencies too, so this one has no diagnostics.
	checker := &analysis.Analyzer{
		Name:             "conflictlint" + name,
		Doc:              "run the checks of " + name + ", and tell importers which defects they have proved",
		Requires:         []*analysis.Analyzer{config.Analyzer, directive.Analyzer, model.Analyzer, FocusAnalyzer},
		FactTypes:        []analysis.Fact{new(defectFact[Tag])},
		ResultType:       reflect.TypeFor[*Result](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			defects := importDefects[Tag](pass)
			r := run(pass, name, checks, defects)
			exportDefects[Tag](pass, defects)
			return r, nil
		},
	}
	return &analysis.Analyzer{
		Name:       name,
		Doc:        check.AnalyzerDoc(name),
		URL:        check.URL(name),
		Requires:   []*analysis.Analyzer{checker},
		ResultType: reflect.TypeFor[*Result](),
		// In an editor, a type error in any import would otherwise silence the checks.
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			r := pass.ResultOf[checker].(*Result)
			emit(pass, r, func(it Item) (string, bool) { return it.Message, it.Fails })
			return r, nil
		},
	}
}

// AllLevels returns a copy of an analyzer made by NewAnalyzer that reports findings of every level, with
// messages of the form "level: message (check)". It is for tests.
func AllLevels(a *analysis.Analyzer) *analysis.Analyzer {
	quiet := Quiet(a)
	loud := *quiet
	loud.Run = func(pass *analysis.Pass) (any, error) {
		r, err := quiet.Run(pass)
		if err == nil {
			emit(pass, r.(*Result), func(it Item) (string, bool) {
				return fmt.Sprintf("%s: %s (%s)", it.Level, it.Message, it.Check), true
			})
		}
		return r, err
	}
	return &loud
}

// Quiet returns a copy of an analyzer made by NewAnalyzer that has a result and no diagnostics.
func Quiet(a *analysis.Analyzer) *analysis.Analyzer {
	quiet := *a
	quiet.Run = func(pass *analysis.Pass) (any, error) {
		muted := *pass
		muted.Report = nil
		return a.Run(&muted)
	}
	return &quiet
}

func run(pass *analysis.Pass, name string, checks []func(*Pass), defects defectSet) *Result {
	p := &Pass{
		Pass:     pass,
		Model:    pass.ResultOf[model.Analyzer].(*model.Package),
		Settings: pass.ResultOf[config.Analyzer].(*config.Settings),
		focus:    pass.ResultOf[FocusAnalyzer].(*Focus),
	}
	path, _, _ := strings.Cut(pass.Pkg.Path(), " [") // some drivers name the test variant
	r := &Result{Analyzer: name, Package: catalog.Unvendor(path)}
	if p.Settings.Err != nil {
		r.Errors = []Problem{{Message: p.Settings.Err.Error()}}
		return r
	}
	for _, failed := range p.Model.Stats.Panics {
		r.Errors = append(r.Errors, Panicked(failed))
	}
	if !p.Model.IsOwn {
		return r
	}
	p.files = source.Index(pass.Fset, pass.Files)
	p.Model.Asking.Lock()
	defer p.Model.Asking.Unlock()
	for _, c := range checks {
		r.guard(func() { c(p) })
	}
	r.guard(func() {
		j := judge{
			Pass: p, result: r, generated: map[string]bool{},
			directives: pass.ResultOf[directive.Analyzer].(*directive.Set),
		}
		p.delegateProvedClaims(defects)
		defects.addClaims(p.made)
		j.findings()
		r.Delegated, r.UpdateCalls = j.collectDelegatedRoutes(), p.updateCalls
		j.audit()
		r.Verdicts = j.verdicts()
	})
	return r
}

// Panicked returns the problem of a function on which the engine failed.
func Panicked(f model.Problem) Problem {
	return Problem{f.Pos, fmt.Sprintf("internal error: %s was not analysed: %s", f.Func, f.Reason)}
}

// guard turns a panic into a problem, so that it neither ends the host nor looks like a clean run.
func (r *Result) guard(f func()) {
	defer func() {
		if cause := recover(); cause != nil {
			r.Errors = append(r.Errors, Problem{Message: fmt.Sprintf("internal error: %s failed on package %s, in %s: %v", r.Analyzer, r.Package, PanicSite(), cause)})
		}
	}()
	f()
}

// PanicSite names the function that panicked. Only a deferred function may call it.
func PanicSite() string {
	var pcs [16]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs[:])])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") || !more {
			return fmt.Sprintf("%s:%d", frame.Function[strings.LastIndexByte(frame.Function, '/')+1:], frame.Line)
		}
	}
}
