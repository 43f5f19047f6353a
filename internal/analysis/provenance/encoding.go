package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// findEncodingOrder returns the order in the value of s if that is the output of an encoder that leaves the keys of a
// map unsorted, or else nil.
func findEncodingOrder(s *Step) *Disorder {
	call := s.Value.Call
	if s.Value.Is != valueflow.Derived || !call.Names(catalog.UnsortedEncoders) || isParsedAgain(s) {
		return nil
	}
	input := call.Args[0]
	if call.Effect.Role == catalog.Feed {
		input = call.Args[1]
	}
	varies := sortsKeys(call).Not().And(mapSearch{call.At, map[*valueflow.Value]bool{}}.findEntries(input))
	if varies.IsNo() {
		return nil
	}
	return &Disorder{Cause: "map order", At: call.At, Encoder: call, Gaps: varies.Gaps}
}

// isParsedAgain reports whether the value of s passes through a decoder, which discards the order of keys.
func isParsedAgain(s *Step) bool {
	for step := range s.Trail {
		if v := step.Value; v != nil && (v.Role() == catalog.Decode || v.Call.Names(catalog.PatchDiffs)) {
			return true
		}
	}
	return false
}

// mapSearch looks for maps in the input of the encoder call at a point.
type mapSearch struct {
	at      valueflow.Point
	visited map[*valueflow.Value]bool
}

// findEntries answers whether v contains a map that may have several entries.
func (search mapSearch) findEntries(v *valueflow.Value) tristate.Answer {
	if search.visited[v] || v.Type.Maps == catalog.NoMap && v.Type.Shape != ir.Interface {
		return tristate.Answer{}
	}
	search.visited[v] = true
	return tristate.Any(v.Leaves(), func(leaf *valueflow.Value) tristate.Answer {
		isExternal := len(leaf.Locs) == 0 || slices.ContainsFunc(leaf.Locs, func(l valueflow.Loc) bool { return !isBuiltLocally(l) })
		switch content := leaf.Type.Maps; {
		case leaf.Is == valueflow.Constant, content == catalog.NoMap && leaf.Type.Shape != ir.Interface:
			return tristate.Answer{}
		case isExternal && max(content, v.Type.Maps) == catalog.HasMap, leaf.Type.Shape == ir.Map && !isTiny(leaf):
			return tristate.Bool(true)
		case isExternal:
			return tristate.Maybe(tristate.Gap{At: search.at.Pos(), Cause: tristate.Untraced, What: "an interface value that " + search.at.Name() + " encodes"})
		}
		return tristate.Any(leaf.Locs, func(l valueflow.Loc) tristate.Answer {
			return tristate.Any(l.Object.Stores(), func(s *valueflow.Store) tristate.Answer {
				if !s.Loc.Path.Overlaps(l.Path) || !valueflow.Reaches(s.At, search.at) {
					return tristate.Answer{}
				}
				return search.findEntries(s.Value)
			})
		})
	})
}

// isBuiltLocally reports whether all that l holds comes from assignments in the trace.
func isBuiltLocally(l valueflow.Loc) bool {
	return l.Object.IsNew() && !slices.ContainsFunc(l.Object.Stores(), func(s *valueflow.Store) bool { return s.How != valueflow.Assign && s.How != valueflow.Literal })
}

// keyOrders is the set of effects that an encoder option may have on the order of keys.
type keyOrders uint8

const (
	orderUnchanged keyOrders = 1 << iota
	orderSorted
	orderUnsorted
	orderUnknown = orderUnchanged | orderSorted | orderUnsorted
)

// override returns the effect of applying later after earlier.
func (earlier keyOrders) override(later keyOrders) keyOrders {
	if later&orderUnchanged == 0 {
		return later
	}
	return later&^orderUnchanged | earlier
}

// sortsKeys answers whether the options of an encoder call make it sort the keys of maps.
func sortsKeys(call *valueflow.Call) tristate.Answer {
	orders := orderUnsorted
	if call.Names(catalog.EncoderUsers) {
		orders = orders.override(evaluateEncoder(call.Args[0]))
	}
	switch orders.override(evaluateOptions(call, 0)) {
	case orderSorted:
		return tristate.Bool(true)
	case orderUnsorted:
		return tristate.Answer{}
	}
	return tristate.Maybe(tristate.Gap{At: call.At.Pos(), Cause: tristate.Untraced, What: "an option of " + call.At.Name()})
}

// evaluateEncoder returns the effect of the options with which encoder was constructed.
func evaluateEncoder(encoder *valueflow.Value) keyOrders {
	var links valueflow.Queue
	links.Add(encoder)
	for v := range links.All {
		if v.Call.Names(catalog.EncoderConstructors) {
			return evaluateOptions(v.Call, 0)
		}
		if v.IsChoice() && len(v.Args) == 1 {
			links.Add(v.Args[0])
		}
	}
	return orderUnknown
}

// evaluateOptions returns the combined effect of the variadic arguments of call, which lies within depth JoinOptions calls.
func evaluateOptions(call *valueflow.Call, depth int) keyOrders {
	options, isComplete := call.Rest()
	if !isComplete || call.At.Limit(tristate.Copies, depth) != nil {
		return orderUnknown
	}
	if list := call.Arg(call.Effect.Rest); list == nil || list.Is == valueflow.Packed || len(options) == 0 {
		orders := orderUnchanged
		for _, option := range options {
			orders = orders.override(evaluateOption(option, depth))
		}
		return orders
	}
	// The order of a slice's elements is not tracked, so any option that sets the key order may be the last.
	var orders keyOrders
	isAlwaysSet := false
	for _, option := range options {
		effect := evaluateOption(option, depth)
		orders |= effect
		isAlwaysSet = isAlwaysSet || effect&orderUnchanged == 0 && isEvaluatedBefore(option, call)
	}
	if isAlwaysSet {
		orders &^= orderUnchanged
	}
	return orders
}

// isEvaluatedBefore reports whether option is evaluated on every path to call, or by a package initialiser.
func isEvaluatedBefore(option *valueflow.Value, call *valueflow.Call) bool {
	return option.At.IsValid() && valueflow.Dominates(option.At, call.At)
}

func evaluateOption(option *valueflow.Value, depth int) (orders keyOrders) {
	for _, leaf := range option.Leaves() {
		switch call := leaf.Call; {
		case leaf.IsNil():
			orders |= orderUnchanged
		case call.Names(catalog.KeyOrderOptions):
			orders |= evaluateDeterministic(call.Args[0])
		case call.Names(catalog.SortingOptions):
			orders |= orderSorted
		case call.Names(catalog.NonSortingOptions):
			orders |= orderUnsorted
		case call.Names(catalog.OptionJoiners):
			orders |= evaluateOptions(call, depth+1)
		case call.Names(catalog.OptionConstructors) && call.Effect.Role == catalog.Pure:
			orders |= orderUnchanged
		default:
			orders |= orderUnknown
		}
	}
	return orders
}

func evaluateDeterministic(argument *valueflow.Value) keyOrders {
	switch text, isConstant := argument.Const(); {
	case !isConstant:
		return orderSorted | orderUnsorted
	case text == "true":
		return orderSorted
	}
	return orderUnsorted
}
