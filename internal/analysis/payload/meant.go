package payload

import (
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// saved lists the parts of an object that code changes in order to save them.
var saved = []field.Path{field.Spec, field.Status, catalog.DataField, field.Labels, field.Annotations, field.Finalizers, field.OwnerReferences}

// IsMeant reports whether a change to a live object looks meant for the server.
func IsMeant(h *provenance.History, c provenance.Change) bool {
	isSure := len(c.Among) == 1 && c.How != valueflow.Reorder
	if !isSure || !h.LiveWhereSeen() || !slices.ContainsFunc(saved, c.Path.Plain().Under) {
		return false
	}
	return !fillsUnset(c) && !isAside(c) && !c.IsEcho()
}

// SeemsDefaulting answers whether a change is made by a function that fills in defaults, which is often done
// just in memory. It is only ever a guess.
func SeemsDefaulting(c provenance.Change) tristate.Answer {
	for at := range c.At.Stack {
		if strings.Contains(strings.ToLower(at.Func()), "default") && at.F.Parent != nil {
			return tristate.Guess(at.Caller().Pos(), "by its name, this call only fills in defaults")
		}
	}
	return tristate.Answer{}
}

// likeliest keeps one of some suspects: the first whose change does not seem to be defaulting, or else the first.
func likeliest[T any](found tristate.Found[T], change func(T) provenance.Change) tristate.Found[T] {
	if len(found.Items) > 0 {
		i := max(slices.IndexFunc(found.Items, func(item T) bool { return SeemsDefaulting(change(item)).IsNo() }), 0)
		found.Items = found.Items[i : i+1]
	}
	return found
}

// isAside reports whether a change is made in passing, by the mutate function of another object.
func isAside(c provenance.Change) bool {
	f := c.At.Under(valueflow.Mutator)
	if f == nil {
		return false
	}
	object := f.Call.Arg(f.Call.Effect.Object)
	return object != nil && !slices.ContainsFunc(object.Locs, func(l valueflow.Loc) bool { return l.Object == c.Loc.Object })
}

// fillsUnset reports whether a change only fills in what is unset.
func fillsUnset(c provenance.Change) bool {
	return IsEmptyMap(c.Value) || slices.ContainsFunc(c.At.GetControlConditions(c.At.F), func(cond valueflow.Cond) bool {
		v, taken := cond.Test()
		if v.Is != valueflow.Binary || !v.Args[1].IsZero() || taken != (v.Text == "==") {
			return false
		}
		tested := v.Args[0]
		if tested.Is == valueflow.OrderFree && len(tested.Args) == 1 { // its length
			tested = tested.Args[0]
		}
		return slices.ContainsFunc(tested.From, func(l valueflow.Loc) bool { return l.Object == c.Loc.Object && c.Loc.Path.Under(l.Path) })
	})
}

// IsEmptyMap reports whether v is a map that has just been made.
func IsEmptyMap(v *valueflow.Value) bool {
	isMade := v.Is == valueflow.Address && v.Type.Shape == ir.Map && v.At.Instr().Op == ir.Alloc
	return isMade && !slices.ContainsFunc(v.Locs[0].Object.Stores(), func(s *valueflow.Store) bool { return s.How == valueflow.Literal })
}

// inBase reports whether a change is already in what a patch is measured from.
func inBase(w *valueflow.Write, c provenance.Change) bool {
	base := BaseOf(w)
	return base != nil && base.Has(c.Store)
}

// sends answers whether a write may carry a change to the server.
func sends(w *valueflow.Write, c provenance.Change) tristate.Answer {
	switch {
	case w.Verb == catalog.Delete || !w.Stores(c.Path) || !valueflow.Reaches(c.At, w.Sent):
		return tristate.Answer{}
	case computedBy(w).base != nil && inBase(w, c):
		return tristate.Answer{}
	case w.Object == nil, computedBy(w).object != nil:
		return tristate.Bool(w.Kind == c.Loc.Object.Kind || w.Kind == "" && w.MayBe(c.Loc.Object.Kind))
	case provenance.ComputeHistory(w).Has(c.Store):
		return tristate.Bool(!inBase(w, c))
	}
	copied := carried(w)
	// A write of another kind cannot store the change, whatever the search has missed.
	return tristate.Bool(copied.stores[c.At]).Or(copied.missed.And(tristate.Bool(w.MayBe(c.Loc.Object.Kind))))
}

// isSentByAny answers whether one of the writes after a change that satisfy isCandidate may carry it to the server.
func isSentByAny(c provenance.Change, isCandidate func(*valueflow.Write) bool) tristate.Answer {
	return tristate.Any(c.At.F.Graph.WritesAfter(c.At), func(w *valueflow.Write) tristate.Answer {
		if !isCandidate(w) {
			return tristate.Answer{}
		}
		is := sends(w, c)
		if is.IsYes() {
			return tristate.True(w.At.Pos(), "this write sends the change")
		}
		return is
	})
}

// copiedStores is the result of a search for the stores whose values are copied into what a write sends.
type copiedStores struct {
	stores map[valueflow.Point]bool
	missed tristate.Answer // whether there are more: No, or Unknown
}

var carries valueflow.Memo[*valueflow.Write, copiedStores]

// carried returns the stores whose values are copied into what a write sends, as a retry does after reading again.
func carried(w *valueflow.Write) copiedStores {
	return carries.Get(w.Graph(), w, func(w *valueflow.Write) copiedStores {
		stores := map[valueflow.Point]bool{}
		missed := provenance.Contents(w.Object.Locs, field.Whole, w.Sent, func(s *provenance.Step) bool {
			if s.Store != nil {
				stores[s.Store.At] = true
			}
			return true
		})
		return copiedStores{stores, missed}
	})
}

var senders valueflow.Memo[provenance.Change, tristate.Answer]

// isSent answers whether any write saves a change, or a call that was not followed may.
func isSent(c provenance.Change) tristate.Answer {
	return senders.Get(c.At.F.Graph, c, func(c provenance.Change) tristate.Answer {
		return isSentByAny(c, func(*valueflow.Write) bool { return true }).Or(EscapesAfter(c.Store))
	})
}

// EscapesAfter answers whether something unseen is done to an object after a store: No, or Unknown.
func EscapesAfter(s *valueflow.Store) tristate.Answer {
	for _, later := range s.Loc.Object.Stores() {
		if later.How == valueflow.Escape && valueflow.Reaches(s.At, later.At) {
			return tristate.Maybe(later.Value.Gap(later.At))
		}
	}
	return tristate.Answer{}
}
