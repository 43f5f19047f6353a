package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/eventfilter"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Controller is one registration of a reconciler, or a reconciler that has none.
// Kinds are written "import/path.Kind"; an unknown kind is empty.
type Controller struct {
	Name       string // for people: "controllers.WidgetReconciler"
	Package    string
	Pos        source.Pos // the reconciler
	Registered source.Pos
	Schedule
	Called  []source.Pos // reconcilers of other packages that its trace runs
	Stock   bool         // it comes ready-made from a library; Pos is where the project asks for it
	Steps   []source.Pos // its wrappers and its other phases, which may also seem to stand alone
	Watches []Watch
	Writes  []Request

	IsStartAssumed bool // no registration, event handler, queue worker or timer in the analysed code runs it
}

// IsStarted answers whether the controller runs: Yes, which is assumed if no analysed code starts it.
func (c *Controller) IsStarted() tristate.Answer {
	if c.IsStartAssumed {
		return c.assumeStart()
	}
	return tristate.Bool(true)
}

func (c *Controller) assumeStart() tristate.Answer {
	return tristate.Assume(tristate.Gap{At: c.Pos, Cause: tristate.AssumedStart, What: c.Name})
}

// Distinct drops, from the controllers of several packages, each reconciler with no registration of its own that
// another package registers, or calls as a phase of its controller.
func Distinct(all []*Controller) []*Controller {
	covered := map[source.Pos]bool{}
	for _, c := range all {
		if c.Registered.IsValid() {
			covered[c.Pos] = true
		}
		for _, step := range slices.Concat(c.Called, c.Steps) {
			covered[step] = true
		}
	}
	return slices.DeleteFunc(all, func(c *Controller) bool { return !c.Registered.IsValid() && covered[c.Pos] })
}

// Phases returns the reconcilers that their own packages take for controllers, though nothing registers them and
// another controller's trace runs them.
func Phases(all []*Controller) map[source.Pos]bool {
	phases := map[source.Pos]bool{}
	for _, c := range all {
		for _, called := range c.Called {
			phases[called] = true
		}
	}
	for _, c := range all {
		if c.Registered.IsValid() {
			delete(phases, c.Pos)
		}
	}
	return phases
}

// Reconciles reports whether a kind is the controller's own.
func (c *Controller) Reconciles(kind string) bool {
	return slices.ContainsFunc(c.Watches, func(w Watch) bool { return w.Primary && w.Kind == kind })
}

// Watch is a kind whose changes wake a controller.
type Watch struct {
	Kind     string
	Pos      source.Pos
	Filtered bool               // some updates may be dropped
	Filter   eventfilter.Filter // which get through, if it is filtered
	Assumed  bool               // no registration is in sight
	Primary  bool               // this is the kind that is reconciled

	ofStatus bool // the questions are about a write of the status endpoint, which never raises the generation
}

func (w *Watch) setFilter(f eventfilter.Filter) {
	if w.Filtered = !f.PassesAll(); w.Filtered {
		w.Filter = f
	}
}

// Watch returns the controller's watches on a kind as one, which lets through what any of them does, or nil.
func (c *Controller) Watch(kind string) (found *Watch) {
	for _, w := range c.Watches {
		switch {
		case kind == "" || w.Kind != kind:
		case found == nil, found.Filtered && !w.Filtered:
			found = &w
		case found.Filtered:
			found.Filter = found.Filter.Or(w.Filter)
		}
	}
	return found
}

// Exists returns a Yes with the position of the watch, which is assumed if no registration shows it.
func (w *Watch) Exists() tristate.Answer {
	if w.Assumed {
		return tristate.Assume(tristate.Gap{At: w.Pos, Cause: tristate.AssumedWatch, What: catalog.Short(w.Kind)})
	}
	return tristate.True(w.Pos, "the kind is watched here")
}

// Predicate says in words what the watch lets through.
func (w *Watch) Predicate() string {
	switch {
	case w.Assumed:
		return "no registration is in sight"
	case !w.Filtered:
		return "every event"
	}
	return w.Filter.String()
}

// Passes reports whether a change to a path of the object surely gets through the watch. The whole object stands for any change.
func (w *Watch) Passes(path field.Path) bool {
	if w == nil || !w.Filtered || path == field.Whole {
		return w != nil && !w.Filtered
	}
	change := eventfilter.Change{path.Plain()}
	if !w.ofStatus && catalog.RaisesGeneration(w.Kind, string(path)) {
		change = append(change, field.Generation)
	}
	return w.Filter.Passes(change) == tristate.Yes
}
