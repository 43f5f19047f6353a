// Package convergence says whether a point runs on every pass.
package convergence

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Query decides which branches keep something from happening to a written object in steady state.
type Query struct {
	w         *valueflow.Write
	changed   []field.Path
	guards    map[outcome]tristate.Answer
	choices   map[choice]bool
	withWrite map[valueflow.Point]bool // whether one pass can run a point and the write
	failing   bool                     // steady state may be one in which a step keeps failing
}

var queries valueflow.Memo[*valueflow.Write, *Query]

// GetQuery returns the query for a write.
func GetQuery(w *valueflow.Write) *Query { return queries.Get(w.Graph(), w, newQuery) }

// WhileFailing returns the query for passes in which a step fails for a reason that lasts.
func (q *Query) WhileFailing() *Query {
	failing := *q
	failing.failing = true
	return &failing
}

func newQuery(w *valueflow.Write) *Query {
	q := &Query{w: w, guards: map[outcome]tristate.Answer{}, choices: map[choice]bool{}, withWrite: map[valueflow.Point]bool{}}
	q.changed = provenance.ChangedAlong(w) // what guards a write guards one that always comes with it
	switch h := provenance.ComputeHistory(w); {
	case w.Endpoint == catalog.Status:
		// Any part of a status can record that a transition has been made.
		q.changed = append(q.changed, field.Status)
	case !h.IsComplete() || len(q.changed) == 0 || h.Built:
		q.changed = append(q.changed, field.Whole)
	}
	return q
}

// Field returns where a place lies in the written object, or in another copy of its kind.
func (q *Query) Field(l valueflow.Loc) (field.Path, bool) {
	if path, ok := provenance.ComputeHistory(q.w).Holds(l); ok {
		return path.Plain(), true
	}
	sameKind := l.Object.Kind != "" && l.Object.Kind == q.w.Kind
	fetched := l.Object.From != nil && l.Object.From.Is == valueflow.Fetched
	if sameKind || q.w.Kind == "" && fetched {
		return l.Path.Plain().After(field.Items).After(field.Elem), true
	}
	return "", false
}

// FieldOf returns the field of the written kind that a value was read from or points to.
func (q *Query) FieldOf(v *valueflow.Value) (field.Path, bool) {
	for _, l := range v.Places() {
		if path, ok := q.Field(l); ok {
			return path, true
		}
	}
	return "", false
}

// Compared returns the field of the written kind that one side of a comparison is.
func (q *Query) Compared(v *valueflow.Value) (field.Path, bool) {
	if path, ok := q.FieldOf(v.Args[0]); ok {
		return path, true
	}
	return q.FieldOf(v.Args[1])
}

// Changes reports whether the write changes a path, or something around or inside it.
func (q *Query) Changes(path field.Path) bool { return slices.ContainsFunc(q.changed, path.Overlaps) }

var compares valueflow.Memo[*valueflow.Write, []*valueflow.Value]

// Compares lists the comparisons on which it depends whether the write is sent.
func (q *Query) Compares() []*valueflow.Value {
	return compares.Get(q.w.Graph(), q.w, func(w *valueflow.Write) []*valueflow.Value {
		var all valueflow.Queue
		for _, c := range w.At.GetControlConditions(nil) {
			all.Add(provenance.EvidenceFor(c).Compares...)
		}
		return slices.Collect(all.All)
	})
}
