package loops

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Independence says, as words to follow "the loop", what shows that the items do not depend on each other, or is empty.
// It also answers whether anything does.
func (s Stop) Independence() (description string, isIndependent tristate.Answer) {
	yes := tristate.Bool(true)
	switch l := s.Loop; {
	case s.isShuffled():
		return " over shuffled items", yes
	case s.hasOwnClient() && !s.callsStep():
		return " over clusters or clients", yes
	case l.Collects:
		return " that collects other errors", yes
	case s.mayBeOrdered():
		return "", tristate.Answer{}
	}
	switch listed := isListed(s.Loop.Items(), s.w.At); {
	case listed.IsYes():
		return " over listed objects", yes
	case s.spansNamespaces():
		return " over namespaces", yes
	default:
		return "", listed
	}
}

// isShuffled reports whether the function with the loop, or the one that hands it the items, sees to a shuffle.
func (s Stop) isShuffled() bool {
	l := s.Loop
	return l.Items().Type.Shape != ir.Map && slices.ContainsFunc(s.w.Graph().Calls, func(c *valueflow.Call) bool {
		if c.Effect.Role != catalog.Shuffle || !c.At.Before(s.w.At) || l.Holds(c.At) {
			return false
		}
		top := valueflow.Common(c.At, s.w.At)
		return top.Fn.Name == l.F.Fn.Name || top == l.F.Parent
	})
}

// mayBeOrdered reports whether something suggests that the loop's order, or its end, is deliberate.
// The deletion of an owner has to wait for every item in any case.
func (s Stop) mayBeOrdered() bool {
	l := s.Loop
	isRanked := l.Items().IsSorted() && !s.spansNamespaces()
	return l.Carries || isRanked || s.rolls() || s.picksOne() || provenance.InDeletion(s.w.At).IsYes()
}

// rolls reports whether a round waits after its write, as a rolling restart does for each item to be well again.
func (s Stop) rolls() bool {
	return slices.ContainsFunc(s.w.Graph().Calls, func(c *valueflow.Call) bool {
		waits := c.Effect.Role == catalog.Sleep || c.Effect.Role == catalog.Retry && c.Effect.Is(catalog.Polls)
		return waits && s.Loop.Holds(c.At) && valueflow.Reaches(s.w.Sent, c.At) && !sendsWrite(c)
	})
}

// sendsWrite reports whether a call has a write under it.
func sendsWrite(c *valueflow.Call) bool {
	return slices.ContainsFunc(c.At.F.Graph.Writes, func(w *valueflow.Write) bool { return slices.ContainsFunc(c.Frames, w.At.Within) })
}

// OnlyClears answers whether the loop deletes its items through one client. What makes one such Delete fail makes
// all fail, and those that are gone do not come again, so each pass gets further.
func (s Stop) OnlyClears() tristate.Answer {
	isApart := s.isShuffled() || s.hasOwnClient() || s.Loop.Collects
	return tristate.Bool(s.w.Verb == catalog.Delete && !isApart)
}

// picksOne reports whether the loop writes only the item that has a certain name.
func (s Stop) picksOne() bool {
	isName := func(l valueflow.Loc) bool { return l.Path.EndsIn(field.Name) }
	return slices.ContainsFunc(s.w.At.GetControlConditions(s.Loop.F), func(c valueflow.Cond) bool {
		v, taken := c.Test()
		isEqual := v.Is == valueflow.Binary && taken == (v.Text == "==")
		return isEqual && s.Loop.Holds(v.At) && slices.ContainsFunc(slices.Concat(v.Args[0].From, v.Args[1].From), isName)
	})
}

// callsStep reports whether the loop calls each item through an interface of the project's, as it does with a chain of steps.
func (s Stop) callsStep() bool {
	call := s.Loop.Call(s.w.At)
	callee := call.F.Fn.CalleeOf(call.I)
	return call != s.w.At && callee != nil && callee.Iface > 0
}

// isListed answers whether the items, or objects that they hold, may come from a List.
func isListed(items *valueflow.Value, at valueflow.Point) tristate.Answer {
	listed := false
	inOneObject := func(l valueflow.Loc) bool { return l.Path.Has(field.Spec) || l.Path.Has(field.Status) }
	missed := provenance.Sources(items, at, func(s *provenance.Step) bool {
		v := s.Value
		if v == nil || slices.ContainsFunc(v.From, inOneObject) {
			return v == nil && !listed
		}
		listed = listed || v.Is == valueflow.Fetched && v.Call.Effect.Verb == catalog.List
		isSingle := v.Type.Shape == ir.Scalar || v.Type.Shape == ir.Bool
		holdsItems := s.Whole || v.Type.Shape == ir.Function || v.Is == valueflow.Initial
		return !listed && !isSingle && holdsItems && v.Is != valueflow.Opaque
	})
	return tristate.Bool(listed).Or(missed)
}

// hasOwnClient reports whether the write's client is made inside the loop, from something other than a client that was there before.
func (s Stop) hasOwnClient() bool {
	for client := range s.w.Client().Chain(valueflow.Receiver) {
		if !s.Loop.Holds(client.At) {
			return false
		}
		isClient := client.Type.Caching || catalog.IsClientLibrary(ir.PackageOf(client.Type.Name))
		inItem := client.Is == valueflow.Initial && isClient && s.isOfItem(client)
		isMade := client.Is == valueflow.Opaque && client.Call != nil && len(client.Call.Args) > 0
		if client.Role() == catalog.LiveClient || inItem || isMade && catalog.IsRuntimeClient(client.Type.Name) {
			return true
		}
	}
	return false
}

// isOfItem reports whether a value is read from the loop's item, or from a table by the loop's own function.
// An accessor that looks in a table may well find the same entry for every item.
func (s Stop) isOfItem(v *valueflow.Value) bool {
	from := v.From[0]
	inItems := slices.ContainsFunc(s.Loop.Items().Locs, func(l valueflow.Loc) bool { return l.Object == from.Object && from.Path.Under(l.Path) })
	return from.Path.Has(field.Elem) && (inItems || v.At.F == s.Loop.F)
}
