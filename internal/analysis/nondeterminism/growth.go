package nondeterminism

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// isCounter reports whether a step stores in a field of a fetched object its old value plus a constant.
func isCounter(s *provenance.Step) bool {
	v := s.Value
	adds := v.Is == valueflow.Binary && v.Text == "+" && !v.Type.Text
	return adds && v.Args[1].Is == valueflow.Constant && buildsOnOld(s, v.Args[0])
}

// grows reports whether a step stores in a field of a fetched object its old text or list, and something more.
func grows(s *provenance.Step) bool {
	if s.Store == nil || !s.Whole {
		return false
	}
	v := s.Value
	if v.Is == valueflow.ConditionSet {
		v = conditionMessage(provenance.Change{Store: s.Store})
	}
	var old, more bool
	var parts valueflow.Queue
	parts.Add(v)
	for part := range parts.All {
		switch part = part.Only(); {
		case part == nil:
		case part.Is == valueflow.Constant:
			more = more || !part.IsZero()
		case part.Is == valueflow.Initial:
			old = old || buildsOnOld(s, part)
		default:
			more = more || part.Is == valueflow.Appended && isWrittenOut(part.Args[1])
			parts.Add(keptWhole(part, s.Store.At)...)
		}
	}
	return old && more
}

// keptWhole returns the texts and lists of which a value holds all, at a point.
func keptWhole(v *valueflow.Value, at valueflow.Point) []*valueflow.Value {
	switch {
	case v.Is == valueflow.Appended, v.Call.Names(catalog.TextJoiners):
		return v.Args[:1]
	case v.IsConcatenation(), v.Is == valueflow.Packed:
		return v.Args
	case v.Call.Names(catalog.Printers) && v.Type.Text:
		rest, _ := v.Call.Rest()
		return slices.Concat(v.Args[:1], rest)
	case isWrittenOut(v):
		return valueflow.Load(v.Locs, field.Elem, at).Args
	}
	return nil
}

// isWrittenOut reports whether a list is one of items that the code names one by one, and so is not empty.
func isWrittenOut(list *valueflow.Value) bool {
	if list = list.Only(); list == nil || list.Is != valueflow.Address {
		return list != nil && list.Is == valueflow.Packed
	}
	return len(list.Locs) == 1 && slices.ContainsFunc(list.Locs[0].Object.Stores(), func(s *valueflow.Store) bool { return s.How == valueflow.Literal })
}

// buildsOnOld reports whether a value is what the server holds in the field that a step stores to, and nothing else sets that field.
func buildsOnOld(s *provenance.Step, old *valueflow.Value) bool {
	if s.Store == nil || old.Is != valueflow.Initial || !old.At.IsValid() {
		return false
	}
	place, h := s.Store.Loc, provenance.ComputeObjectHistory(s.Store.Loc, s.Store.At)
	entry := provenance.Change{Store: s.Store}.Entry()
	isCondition := s.Store.Value.Is == valueflow.ConditionSet
	if (s.Store.Key != nil || isCondition) && (entry == "" || entryOf(old) != entry) {
		return false
	}
	if isCondition {
		place.Path += catalog.ConditionMessage
	}
	resets := func(o *valueflow.Store) bool {
		other := provenance.Change{Store: o}.Entry()
		isOtherEntry := entry != "" && other != "" && other != entry
		return o != s.Store && o.How != valueflow.Fill && place.Path.Under(o.Loc.Path) && !isOtherEntry && !onlyMoves(o, h)
	}
	path, holds := h.Holds(old.From[0])
	// A copy of what the controller itself keeps starts afresh on each pass.
	isKept := old.From[0].Object == place.Object || h.ComesFrom(valueflow.Fetched) || slices.ContainsFunc(h.Origins, isObject)
	return holds && path == place.Path && h.Live() && isKept && !slices.ContainsFunc(place.Object.Stores(), resets)
}

// isOfWritten reports whether a step stores in what may be the written object. A copy of another kind starts afresh on each pass.
func isOfWritten(w *valueflow.Write, s *provenance.Step) bool {
	return !slices.ContainsFunc(provenance.ComputeObjectHistory(s.Store.Loc, s.Store.At).Places, func(l valueflow.Loc) bool { return !w.MayBe(l.Object.Kind) })
}

func isObject(v *valueflow.Value) bool { return v.Type.Object || v.Type.Shape == ir.Interface }

// onlyMoves reports whether a store copies a struct out of an object or back, or gives a field what it holds.
func onlyMoves(s *valueflow.Store, object *provenance.History) bool {
	if s.Value.Is == valueflow.Snapshot {
		return object.Related(provenance.ComputeValueHistory(s.Value, s.At))
	}
	return s.Key == nil && s.Value.Is == valueflow.Initial && s.Value.From[0] == s.Loc
}

// entryOf returns the constant key of the map entry, or type of the condition, that a value is read from, or "".
func entryOf(v *valueflow.Value) (entry string) {
	key := v.Key
	if load := v.At.Instr(); key == nil && load.Op == ir.Load {
		if address := &v.At.F.Fn.Code[load.Args[0]]; address.Op == ir.Field {
			if found := v.At.F.Value(address.Args[0]); found != nil && found.Call.Names(catalog.ConditionSearches) {
				key = found.Call.Args[1]
			}
		}
	}
	if key != nil {
		entry, _ = key.Const()
	}
	return entry
}
