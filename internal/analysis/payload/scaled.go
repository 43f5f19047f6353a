package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Scaled is an edit of the replicas of an object for which the same pass writes an autoscaler.
type Scaled struct {
	Edit
	Autoscaler *valueflow.Write
}

var autoscalers valueflow.Memo[*valueflow.Graph, []*valueflow.Write]

// Autoscaled finds an edit that always sets the replicas of an autoscaler's target, with no regard to the live number.
func Autoscaled(w *valueflow.Write) (found tristate.Found[Scaled]) {
	injected := catalog.Injected(w.Kind)
	i := slices.IndexFunc(injected, func(in catalog.Injection) bool { return in.By == catalog.ByAutoscaler })
	if i < 0 {
		return found
	}
	for _, scaler := range autoscalers.Get(w.Graph(), w.Graph(), autoscalersOf) {
		target, missed := stated(scaler, catalog.ScaleTargetKind)
		kind, _ := target.Const()
		isTargetKind := tristate.Bool(kind == catalog.Short(w.Kind)).Or(missed)
		if isTargetKind.IsNo() || !valueflow.MayExecuteInOrder(w.Sent, scaler.At) && !valueflow.MayExecuteInOrder(scaler.Sent, w.At) {
			continue
		}
		if e, ok := fixes(w, field.Path(injected[i].Path)); ok {
			name, missed := stated(scaler, catalog.ScaleTargetName)
			found.Consider(Scaled{e, scaler}, isTargetKind.And(e.ignoresLive()).And(missed.Or(isNameOf(name, w))))
		}
	}
	return likeliest(found, func(s Scaled) provenance.Change { return s.Change })
}

func autoscalersOf(t *valueflow.Graph) []*valueflow.Write {
	return slices.DeleteFunc(slices.Clone(t.Writes), func(w *valueflow.Write) bool {
		return w.Verb == catalog.Delete || w.Object == nil || !catalog.IsAutoscaler(w.Kind)
	})
}

// stated returns the latest value that a write's object is given at a plain path.
// It also answers whether a limit may hide that value: No, or Unknown.
func stated(w *valueflow.Write, path field.Path) (*valueflow.Value, tristate.Answer) {
	v := valueflow.Unknown
	missed := provenance.Contents(w.Object.Locs, field.Whole, w.Sent, func(s *provenance.Step) bool {
		if v == valueflow.Unknown && s.Store != nil && s.Whole && s.Path.Plain() == path {
			v = s.Value
		}
		return s.Whole && path.Under(s.Path.Plain())
	})
	if v == valueflow.Unknown || v.IsCut() {
		return v, missed
	}
	return v, tristate.Answer{}
}

// fixes returns the edit by which a write sets a field whenever it is sent, if that is the only one and has one value.
func fixes(w *valueflow.Write, path field.Path) (Edit, bool) {
	edits := slices.DeleteFunc(slices.Clone(Of(w).Edits), func(e Edit) bool {
		return e.Field != path && (w.Verb == catalog.Apply || !path.Under(e.Field))
	})
	if len(edits) != 1 || !valueflow.Dominates(edits[0].At, w.Sent) && !isCorrection(edits[0]) {
		return Edit{}, false
	}
	e := edits[0]
	rest, _ := path.Below(e.Field)
	e.Value = e.Value.Part(rest)
	return e, len(e.Value.Leaves()) == 1
}

// isCorrection reports whether an edit is made whenever the field holds something else, whatever else is the case.
func isCorrection(e Edit) bool {
	return e.At.RunsIf(valueflow.Common(e.At, e.w.At), func(c valueflow.Cond) bool {
		return slices.ContainsFunc(provenance.EvidenceFor(c).Compares, func(v *valueflow.Value) bool {
			return slices.ContainsFunc(slices.Concat(v.Args[0].Places(), v.Args[1].Places()), e.isLive)
		})
	})
}

func (e Edit) ignoresLive() tristate.Answer { return owesTo(e.Value, e.w.Sent, e.isLive).Not() }

// isNameOf answers whether a text is the name of the object that a write sends.
func isNameOf(name *valueflow.Value, w *valueflow.Write) tristate.Answer {
	if w.Identify().HasName(name) {
		return tristate.Bool(true)
	}
	return tristate.Maybe(tristate.Gap{At: w.At.Pos(), Cause: tristate.Untraced, What: "the name of the autoscaler's target"})
}
