package provenance

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// History is what has happened to an API object, and to those that it was copied from, since it was read or built.
type History struct {
	Places  []valueflow.Loc
	Changes []Change           // the latest first
	Origins []*valueflow.Value // the reads, replies and inputs that it may have come from
	Built   bool               // it may have been built from scratch
	Gaps    []tristate.Gap     // where something unseen may have changed it

	limit   *tristate.Gap            // that has ended the search before the oldest change, or nil
	choices []valueflow.Loc          // the places that the pointer which was asked about may refer to
	changed map[valueflow.Point]bool // made once Has is asked
}

// ComputeLocationHistory returns the history of the object at some places, as it stands at a point.
func ComputeLocationHistory(locs []valueflow.Loc, at valueflow.Point) *History {
	h := &History{choices: locs}
	if len(locs) == 0 {
		h.lose(valueflow.Unknown.Gap(at))
	}
	for _, l := range locs {
		h.trace(l, at, at, 0)
	}
	return h
}

func (h *History) trace(l valueflow.Loc, at, now valueflow.Point, depth int) {
	if slices.Contains(h.Places, l) {
		return
	}
	if gap := cmp.Or(at.Limit(tristate.Copies, depth), at.Limit(tristate.Ancestors, len(h.Places))); gap != nil {
		h.truncate(gap)
		return
	}
	h.Places = append(h.Places, l)
	count := 0
	for s := range l.Around(now) {
		count++
		if gap := at.Limit(tristate.Stores, count); gap != nil {
			h.truncate(gap)
			return
		}
		rest, below := s.Loc.Path.Below(l.Path)
		inner, above := s.Covers(l.Path)
		when := at
		if below && rest.Has(field.Star) {
			when = now
		}
		if !below && !above || s.How == valueflow.Version || !valueflow.Reaches(s.At, when) {
			continue
		}
		switch {
		case s.How == valueflow.Escape:
			h.lose(s.Value.Gap(s.At))
		case !above:
			h.Changes = append(h.Changes, Change{s, rest})
		case s.How == valueflow.Fill:
			h.Origins = append(h.Origins, s.Value)
		default:
			h.assigned(s.Value.Part(inner), now, depth)
		}
		if above && (s.Replaces(when) || h.isReadInto(s, when)) {
			return
		}
	}
	switch o := l.Object; {
	case o.Source != nil:
		if o.Deep {
			now = o.At
		}
		for _, src := range valueflow.Locate(o.Source, l.Path, o.At) {
			h.trace(src, o.At, now, depth+1)
		}
	case o.From != nil && o.From.Is == valueflow.Packed:
		for _, a := range o.From.Args {
			h.assigned(a, now, depth)
		}
	case o.From != nil:
		if o.From.IsCut() {
			h.lose(o.From.Gap(at))
		}
		h.Origins = append(h.Origins, o.From)
	case !l.Path.EndsIn(field.Elem):
		h.Built = true
	}
}

// isReadInto reports whether a read has surely filled the object, whichever of several it is: the read was handed the same choice.
func (h *History) isReadInto(s *valueflow.Store, at valueflow.Point) bool {
	return s.How == valueflow.Fill && slices.Equal(s.Among, h.choices) && valueflow.Dominates(s.At, at)
}

// assigned follows a struct that was assigned whole.
func (h *History) assigned(v *valueflow.Value, now valueflow.Point, depth int) {
	leaves := v.Leaves()
	for _, leaf := range leaves {
		// A variable that is returned at several places is followed from the last, where the most has happened to it.
		isLater := func(other *valueflow.Value) bool {
			return leaf.At.Before(other.At) && slices.Equal(leaf.Locs, other.Locs)
		}
		if len(leaf.Locs) > 0 && slices.ContainsFunc(leaves, isLater) {
			continue
		}
		h.Built = h.Built || leaf.IsNil()
		if !leaf.IsNil() && len(leaf.Locs) == 0 {
			h.lose(leaf.Gap(now))
		}
		for _, l := range leaf.Locs {
			h.trace(l, leaf.At, now, depth+1)
		}
	}
}

// lose notes a gap. The nearest tells enough.
func (h *History) lose(gap tristate.Gap) {
	if h.Gaps == nil {
		h.Gaps = []tristate.Gap{gap}
	}
}

// truncate notes that a limit hides the older changes and the origin.
func (h *History) truncate(gap *tristate.Gap) {
	h.lose(*gap)
	h.limit = cmp.Or(h.limit, gap)
}

// IsTruncated answers whether a limit may hide a change that the analysed code makes, or the origin: No, or Unknown.
func (h *History) IsTruncated() tristate.Answer {
	if h.limit == nil {
		return tristate.Answer{}
	}
	return tristate.Maybe(*h.limit)
}

// IsComplete reports whether every change to the object was seen.
func (h *History) IsComplete() bool { return h.Gaps == nil }

// Unseen answers whether the object has changes that were not seen: No, or Unknown.
func (h *History) Unseen() tristate.Answer { return tristate.Maybe(h.Gaps...) }

// ComesFrom reports whether one of the object's origins is of the given kind.
func (h *History) ComesFrom(kind valueflow.ValueKind) bool {
	return slices.ContainsFunc(h.Origins, func(v *valueflow.Value) bool { return v.Is == kind })
}

// FromServer reports whether a value is the answer to a read or a write.
func FromServer(v *valueflow.Value) bool { return v.Is == valueflow.Fetched || v.Is == valueflow.Reply }

// ComputeObjectHistory returns the history of the whole object that a place lies in.
func ComputeObjectHistory(l valueflow.Loc, at valueflow.Point) *History {
	return ComputeLocationHistory([]valueflow.Loc{l.Root()}, at)
}

// FromScratch reports whether the object was surely built, not read.
func (h *History) FromScratch() bool { return h.Built && len(h.Origins) == 0 }

// Live reports whether the object surely came from the server, or from a caller.
func (h *History) Live() bool {
	return !h.Built && len(h.Origins) > 0 && !slices.ContainsFunc(h.Origins, func(v *valueflow.Value) bool { return !FromServer(v) && v.Is != valueflow.Input })
}

// LiveWhereSeen is like Live, but passes over the paths on which the object is the result of a call that was not followed.
func (h *History) LiveWhereSeen() bool {
	seen := History{Built: h.Built, Origins: slices.DeleteFunc(slices.Clone(h.Origins), func(v *valueflow.Value) bool { return v.Is == valueflow.Opaque })}
	return seen.Live()
}

// Holds returns where a place lies in the object or in one that it was copied from.
func (h *History) Holds(l valueflow.Loc) (path field.Path, ok bool) {
	for _, p := range h.Places {
		if rest, ok := l.Path.Below(p.Path); ok && p.Object == l.Object {
			return rest, true
		}
	}
	return "", false
}

// Related reports whether two objects have a common ancestor.
func (h *History) Related(other *History) bool {
	return slices.ContainsFunc(h.Places, func(l valueflow.Loc) bool { return slices.Contains(other.Places, l) })
}

// Has reports whether a store is among the changes.
func (h *History) Has(s *valueflow.Store) bool {
	if h.changed == nil {
		h.changed = make(map[valueflow.Point]bool, len(h.Changes))
		for _, c := range h.Changes {
			h.changed[c.At] = true
		}
	}
	return h.changed[s.At]
}

// IsItem reports whether the object may be an element of a list, which is not told from the other elements.
func (h *History) IsItem() bool {
	return slices.ContainsFunc(h.Places, func(l valueflow.Loc) bool { return l.Path.Has(field.Elem) })
}

// ComputeValueHistory returns the history of the struct that v is, or of what it refers to at a point.
func ComputeValueHistory(v *valueflow.Value, at valueflow.Point) *History {
	h := &History{}
	if v.Type.Shape == ir.Struct {
		h.assigned(v, at, 0)
		return h
	}
	return ComputeLocationHistory(v.Locs, at)
}

// MayBeLive reports whether the object may be as it was read or handed in.
func (h *History) MayBeLive() bool {
	return len(h.Changes) == 0 && (h.ComesFrom(valueflow.Fetched) || h.ComesFrom(valueflow.Input))
}

// IsRead reports whether the object surely came from the server.
func (h *History) IsRead() bool {
	return h.Live() && !h.ComesFrom(valueflow.Input)
}

// MadeAt returns where the object, or the one that it is a copy of, is built. It is invalid if that is not seen.
func (h *History) MadeAt() valueflow.Point {
	for _, l := range slices.Backward(h.Places) {
		isBuilt := slices.ContainsFunc(l.Object.Stores(), func(s *valueflow.Store) bool { return s.How.IsEdit() })
		if l.Object.IsNew() && l.Object.Kind != "" && isBuilt {
			return l.Object.At
		}
	}
	return valueflow.Point{}
}
