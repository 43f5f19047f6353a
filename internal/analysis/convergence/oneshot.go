package convergence

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// findOneShotWrite returns a Create or a Delete without which p must have no item to work on, and that the next reconcile
// does not repeat for the same object. It returns nil if there is none. If isSentOnce is Unknown for it, it only may be one.
func findOneShotWrite(p valueflow.Point) *valueflow.Write {
	if !p.IsValid() {
		return nil
	}
	w := findOneShotInIteration(p)
	for l := range p.Loops {
		if w == nil && l.Items() != nil {
			w = findOneShotBehindMap(l.Items())
		}
	}
	if call := p.F.CallAt(p.I); w == nil && call != nil && call.Effect.Role == catalog.MapOrder && len(call.Args) > 0 {
		w = findOneShotBehindMap(call.Args[0])
	}
	return w
}

// findOneShotBehindMap returns a one-shot write if a map must start empty, and each store into it goes with such a write.
func findOneShotBehindMap(m *valueflow.Value) (w *valueflow.Write) {
	if m.Type.Shape != ir.Map || len(m.Locs) != 1 || m.Locs[0].Path != field.Whole || !startsEmpty(m.Locs[0].Object) {
		return nil
	}
	for _, s := range m.Locs[0].Object.Stores() {
		if w = findOneShotInIteration(s.At); w == nil {
			break
		}
	}
	return w
}

// startsEmpty reports whether a map must come from make, a literal, or a library's constructor that is given no entry.
func startsEmpty(m *valueflow.Object) bool {
	return m.IsNew() || m.From != nil && m.From.Call != nil && m.From.Role() != catalog.Unknown &&
		!slices.ContainsFunc(m.From.Call.Args, func(argument *valueflow.Value) bool { return !argument.IsNil() })
}

var oneShotWrites valueflow.Memo[valueflow.Point, *valueflow.Write]

// findOneShotInIteration returns a one-shot write that must go with each iteration that runs p, or nil.
func findOneShotInIteration(p valueflow.Point) *valueflow.Write {
	if !isInLoop(p) {
		return nil
	}
	return oneShotWrites.Get(p.F.Graph, p, func(p valueflow.Point) *valueflow.Write {
		for _, w := range effectsOf(p.F.Graph).existing {
			if isOneShotAt(w, p) {
				return w
			}
		}
		return nil
	})
}

func isOneShotAt(w *valueflow.Write, p valueflow.Point) bool {
	if w.Object == nil || w.Endpoint != catalog.Main || w.At == p {
		return false
	}
	if sharesIteration(w.At, p) {
		return !isUndone(w) && (!isSentOnce(w).IsNo() || hasFixedName(w) && !w.MayFailWith(p))
	}
	return queuesItemFor(p, w) && !isUndone(w) && !isSentOnce(w).IsNo()
}

func isInLoop(p valueflow.Point) bool {
	for range p.Loops {
		return true
	}
	return false
}

// sharesIteration reports whether p lies in the innermost loop around another point, which must run in each iteration that runs p.
func sharesIteration(other, p valueflow.Point) bool {
	for l := range other.Loops {
		return l.Holds(p) && (other == p || valueflow.Dominates(other, p) || valueflow.IsPostDominatedBy(p, other))
	}
	return false
}

// queuesItemFor reports whether each iteration that runs p must add an item to a list, for all of which a later loop sends w.
func queuesItemFor(p valueflow.Point, w *valueflow.Write) bool {
	for l := range w.At.Loops {
		addsItem := func(addition valueflow.Point) bool {
			return sharesIteration(addition, p) && w.At.RunsIf(valueflow.Common(addition, w.At), func(c valueflow.Cond) bool {
				return c.IsLoop() || c.At().Before(addition)
			})
		}
		return slices.ContainsFunc(l.FindAdditions(), addsItem)
	}
	return false
}

// isUndone reports whether a Delete goes with a Create of the same kind in its iteration, or the reverse.
func isUndone(w *valueflow.Write) bool {
	return slices.ContainsFunc(effectsOf(w.Graph()).existing, func(other *valueflow.Write) bool {
		return other.Verb != w.Verb && catalog.MayBeSame(other.Kind, w.Kind) && sharesIteration(other.At, w.At)
	})
}

// isSentOnce answers whether a write must remove its own cause: it deletes an item of a List, or a guard stops its repetition.
func isSentOnce(w *valueflow.Write) (isOnce tristate.Answer) {
	if w.Verb == catalog.Delete {
		isOnce = namesListedItem(w)
	}
	return isOnce.Or(tristate.Bool(!isOnce.IsYes() && GetQuery(w).runs(w.At, none).IsNo()))
}

// hasFixedName reports whether a write that has succeeded must fail if it is sent again.
func hasFixedName(w *valueflow.Write) bool {
	return w.Verb == catalog.Delete || provenance.FreshName(w).IsNo()
}

// namesListedItem answers whether the name of the written object may come from a List of its kind.
func namesListedItem(w *valueflow.Write) tristate.Answer {
	isList := func(v *valueflow.Value) bool {
		return v != nil && v.Is == valueflow.Fetched && v.Call.Effect.Verb == catalog.List && v.Call.Effect.Kind == w.Kind
	}
	if slices.ContainsFunc(provenance.ComputeHistory(w).Origins, isList) {
		return tristate.Bool(true)
	}
	name := w.Object
	if !name.Type.Text {
		name = name.Scalar(field.Name, w.Sent)
	}
	isListed := false
	missed := provenance.Sources(name, w.Sent, func(s *provenance.Step) bool {
		isListed = isListed || isList(s.Value)
		return !isListed
	})
	return tristate.Bool(isListed).Or(missed)
}

// IsFirstRunBranch reports whether a branch tests a flag that outlives the reconcile, and that the reconcile may set to the
// opposite constant but never back.
func IsFirstRunBranch(c valueflow.Cond) bool {
	flag, outcome := c.Test()
	if flag.Is != valueflow.Initial || !provenance.EvidenceFor(c).Memory.IsYes() {
		return false
	}
	location := flag.From[0]
	return !slices.ContainsFunc(location.Object.Stores(), func(s *valueflow.Store) bool {
		return s.How.IsEdit() && location.Path.Under(s.Loc.Path) && (s.Value.Is != valueflow.Constant || s.Value.IsZero() != outcome)
	})
}
