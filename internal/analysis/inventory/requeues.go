package inventory

import (
	"slices"
	"strconv"
	"time"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Requeue is a place at which a pass asks for another.
type Requeue struct {
	When string // in words
	Pos  source.Pos
}

// requeues lists where a reconciler's result asks for another pass, and where an item is queued with a delay.
// To queue one again after a failure is what every worker does, and is not listed.
func requeues(p *model.Package, t *model.Trace) (all []Requeue) {
	add := func(at valueflow.Point, v *valueflow.Value) {
		r := Requeue{when(v), p.Inside(at).Pos()}
		if r.Pos.IsValid() && !slices.Contains(all, r) {
			all = append(all, r)
		}
	}
	for _, s := range t.Stores {
		isResult := s.Loc.Object.Kind == "" && slices.Contains(catalog.RequeueFields, string(s.Loc.Path))
		if isResult && s.How.IsEdit() && !s.Value.IsZero() {
			add(s.At, s.Value)
		}
	}
	for _, c := range t.Calls {
		if c.Effect.Role == catalog.Requeue && c.Names(catalog.DelayedRequeues) {
			add(c.At, c.Args[len(c.Args)-1])
		}
	}
	return all
}

// when words a delay, or the flag that asks for a pass without one.
func when(v *valueflow.Value) string {
	text, _ := v.Const()
	if nanos, err := strconv.ParseInt(text, 10, 64); err == nil {
		return "after " + time.Duration(nanos).String()
	}
	if v.Type.Shape == ir.Bool {
		return "with back-off"
	}
	return "after a delay"
}
