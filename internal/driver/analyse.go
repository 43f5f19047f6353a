package driver

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/directive"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// entry is what is kept of an analysed package, in memory and in the cache.
type entry struct {
	Modelled   bool   // the package has a model.Fact
	Model      []byte // its own part of it
	Directives []*directive.Fact
	Defects    []report.Fact
	Stats      model.Stats
	Kinds      []string // those that its code deals with

	// The rest is only for packages that are named.
	Results     []*report.Result
	Controllers []*model.Controller
	TestCode    source.TestCode
	Program     *model.Program
	Writers     []inventory.Writer // if they were asked for
	NearMisses  []report.Problem   // comments that were meant as directives
	Explanation report.Explanation // if there is a focus
	Fixable     map[string]Sum     // the files that fixes edit, as they were
}

// analyse type-checks u and runs the analyzers on it. It sets u.entry if that works.
func (r *run) analyse(u *unit) {
	defer u.typed.Store(true)
	if !r.needTypes(u.deps) {
		return
	}
	r.work(u, func(w *worker) {
		s := r.checkBodies(w, u)
		if s == nil {
			return
		}
		e, facts, err := r.runAnalyzers(u, s)
		if err != nil {
			u.fail(source.Pos{}, err.Error())
			return
		}
		r.store(u, e, facts)
		u.entry, u.facts = e, func() ([]analysis.Fact, error) { return facts, nil }
	})
}

func (r *run) runAnalyzers(u *unit, s *syntax) (*entry, []analysis.Fact, error) {
	p, err := r.newPasses(u, s)
	if err != nil {
		return nil, nil, err
	}
	directives, err := p.result(directive.Analyzer)
	if err != nil {
		return nil, nil, err
	}
	result, err := p.result(model.Analyzer)
	if err != nil {
		return nil, nil, err
	}
	pkg, e := result.(*model.Package), &entry{Kinds: kindsIn(s.info)}
	if u.own { // importers need the facts even if u is not named
		if r.Rivals != nil {
			pkg.AddRivals(r.Rivals.For(pkg, r.apis))
		}
		for _, a := range r.Analyzers {
			result, err := p.result(report.Quiet(a))
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", a.Name, err)
			}
			if u.reported() {
				e.add(u, s, result.(*report.Result))
			}
		}
	}
	if u.reported() {
		// The package without its tests speaks for the other files.
		if u.focus != nil && u.ForTest == source.IsTestFile(u.focus.File) {
			e.Explanation.Explain(u.focus, u.types.Path(), pkg, e.Results)
		}
		e.Controllers, e.Program, e.TestCode = pkg.Controllers, pkg.Program, pkg.TestCode
		if r.Inventory && !u.ForTest {
			e.Writers = inventory.Of(pkg, catalog.Unvendor(u.Path), u.Name)
		}
		for _, m := range directives.(*directive.Set).NearMisses {
			e.NearMisses = append(e.NearMisses, report.Problem(m))
		}
	}
	e.Stats = pkg.Stats
	return e, p.exported, nil
}

func (e *entry) add(u *unit, s *syntax, result *report.Result) {
	if u.ForTest {
		// The package without its tests speaks for the other files, so that -tests changes nothing there.
		result.Findings = slices.DeleteFunc(result.Findings, func(it report.Item) bool { return !source.IsTestFile(it.Pos.File) })
		result.Gaps = slices.DeleteFunc(result.Gaps, func(v report.OpenVerdict) bool { return !source.IsTestFile(v.Pos.File) })
	}
	for _, it := range result.Findings {
		if it.Fix == nil {
			continue
		}
		if e.Fixable == nil {
			e.Fixable = map[string]Sum{}
		}
		for _, edit := range it.Fix.Edits {
			if _, ok := e.Fixable[edit.File]; !ok {
				e.Fixable[edit.File] = SumOf(s.text[edit.File])
			}
		}
	}
	e.Results = append(e.Results, result)
}

// store caches an entry, unless it records a failure.
func (r *run) store(u *unit, e *entry, facts []analysis.Fact) {
	failed := len(e.Stats.Panics) > 0 || slices.ContainsFunc(e.Results, func(result *report.Result) bool { return len(result.Errors) > 0 })
	if r.Cache == nil || u.focus != nil || failed || r.edited.Load() {
		return
	}
	stored := *e
	stored.Directives, stored.Defects = factsOf[*directive.Fact](facts), factsOf[report.Fact](facts)
	for _, fact := range factsOf[*model.Fact](facts) {
		own, err := fact.Own()
		if err != nil {
			return
		}
		stored.Modelled, stored.Model = true, own
	}
	var data bytes.Buffer
	if gob.NewEncoder(&data).Encode(stored) == nil {
		r.Cache.Put(r.entryKey(u), data.Bytes())
	}
}

// restore sets u.entry from the cache, if it is there. Its facts are decoded only if an importer is not.
func (r *run) restore(u *unit) bool {
	if r.Cache == nil || u.focus != nil {
		return false
	}
	r.work(u, func(*worker) {
		e := new(entry)
		if data, ok := r.Cache.Get(r.entryKey(u)); ok && gob.NewDecoder(bytes.NewReader(data)).Decode(e) == nil {
			u.entry, u.cached, u.facts = e, true, sync.OnceValues(func() ([]analysis.Fact, error) { return e.facts(u) })
		}
	})
	return u.cached
}

func (e *entry) facts(u *unit) ([]analysis.Fact, error) {
	var facts []analysis.Fact
	for _, fact := range e.Directives {
		facts = append(facts, fact)
	}
	for _, fact := range e.Defects {
		facts = append(facts, fact)
	}
	if !e.Modelled {
		return facts, nil
	}
	var imported []*model.Fact
	for _, dep := range u.deps {
		theirs, err := dep.facts()
		if err != nil {
			return nil, err
		}
		imported = append(imported, factsOf[*model.Fact](theirs)...)
	}
	fact, err := model.Restore(e.Model, imported)
	if err != nil {
		return nil, fmt.Errorf("internal error: restoring the summaries of %s: %w", u.Path, err)
	}
	return append(facts, fact), nil
}
