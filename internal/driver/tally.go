package driver

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// tally gathers an outcome from the runs on one or more modules. It holds none of their types.
type tally struct {
	*Outcome
	named     bool // a pattern has matched
	results   []*report.Result
	problems  []report.Problem // why packages could not be loaded or analysed
	unmatched []string         // patterns
	failed    []string         // packages
	foreign   []string         // packages that are named, and not the user's own
	folders   map[string]bool  // of the checked packages
	unknown   []source.Pos     // writes of unknown kind
	given     map[source.Pos]bool
	effects   effects

	sourceFiles map[string]SourceFile // collected only by RunPast
	programs    []*model.Program
}

func newTally() *tally {
	return &tally{
		Outcome: &Outcome{Fixable: map[string]Sum{}, Coverage: newCoverage(), Inputs: Inputs{Files: map[string]Sum{}}},
		folders: map[string]bool{}, given: map[source.Pos]bool{},
	}
}

func (t *tally) add(r *run) {
	t.LeftOut = append(t.LeftOut, r.leftOut()...)
	t.Coverage.add(r)
	t.Inputs.add(r)
	if t.sourceFiles != nil {
		r.addSourceFiles(t.sourceFiles)
	}
	for _, u := range r.order {
		t.named = t.named || u.Named
		if r.Load.Past != nil && u.Named && len(u.Files) == 0 {
			continue // the package did not exist yet
		}
		t.problems = append(t.problems, u.errors...)
		switch {
		case !u.Named || len(u.Files) == 0:
		case !u.reported() && u.Err == nil:
			t.foreign = append(t.foreign, strings.TrimSuffix(u.Path, "_test"))
		case u.entry != nil:
		case u.ForTest:
			t.failed = append(t.failed, strings.TrimSuffix(u.Path, "_test")+" (tests)")
		default:
			t.failed = append(t.failed, u.Path)
		}
		if u.entry != nil {
			t.addEntry(u, u.entry)
		}
	}
}

func (t *tally) addEntry(u *unit, e *entry) {
	t.effects.add(u)
	if !u.cached {
		t.Analysed = append(t.Analysed, u.ID)
	}
	t.Skipped = append(t.Skipped, e.Stats.Skipped...)
	for _, p := range e.Stats.Panics {
		t.problems = append(t.problems, report.Panicked(p))
	}
	if !u.reported() {
		return
	}
	t.results, t.folders[u.Dir] = append(t.results, e.Results...), true
	maps.Copy(t.Fixable, e.Fixable)
	t.Explanation.Add(e.Explanation)
	if !u.ForTest {
		t.Controllers = append(t.Controllers, e.Controllers...)
		if e.Program != nil {
			t.programs = append(t.programs, e.Program)
		}
		t.Writes += e.Stats.Writes
		t.unknown = append(t.unknown, e.Stats.UnknownKind...)
		for _, pos := range e.Stats.KindGiven {
			t.given[pos] = true
		}
	}
}

func (t *tally) outcome() *Outcome {
	o := t.Outcome
	o.UnknownKind = len(slices.DeleteFunc(t.unknown, func(pos source.Pos) bool { return t.given[pos] }))
	phases := model.Phases(o.Controllers)
	o.Controllers = model.Distinct(o.Controllers)
	for _, c := range o.Controllers {
		if !c.Stock {
			o.Reconcilers++
		}
	}
	o.Packages = len(t.folders)
	o.Summary = *report.Merge(append(t.results, &report.Result{Errors: t.problems}))
	o.Overrule(phases)
	o.ApplyCallerRetries(t.results)
	o.ApplyReadYourWrites(t.programs)
	slices.SortFunc(o.Skipped, func(a, b model.Problem) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Func, b.Func), cmp.Compare(a.Reason, b.Reason))
	})
	o.Skipped = slices.Compact(o.Skipped)

	if len(t.unmatched) > 0 {
		o.Errors = append(o.Errors, report.Problem{Message: noMatch(t.unmatched)})
	}
	o.notAnalysed("because of the errors above", slices.DeleteFunc(slices.Clone(t.failed), func(name string) bool {
		path, tests := strings.CutSuffix(name, " (tests)")
		return tests && slices.Contains(t.failed, path)
	}))
	o.notAnalysed("since code in vendor, the module cache or the standard library is checked only in its own checkout", t.foreign)
	complete := len(o.Errors) == 0
	if complete {
		o.Stale = o.Coverage.stale(o.Stale, t.results)
	} else {
		o.Unused, o.Unmatched, o.Stale = nil, nil, nil // what would use them may be what was not analysed
	}
	o.Hints = t.effects.hints(complete)
	return o
}

func (o *Outcome) notAnalysed(reason string, paths []string) {
	const shown = 10
	slices.Sort(paths)
	paths = slices.Compact(paths)
	if len(paths) == 0 {
		return
	}
	list := strings.Join(paths[:min(len(paths), shown)], ", ")
	if len(paths) > shown {
		list += fmt.Sprintf(" and %d more", len(paths)-shown)
	}
	o.Errors = append(o.Errors, report.Problem{Message: fmt.Sprintf("packages not analysed, %s: %s", reason, list)})
}
