package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// item is one thing that may be in a list, with the ways in which it gets there.
type item struct {
	value *Value
	ways  []way
}

// listing collects the items of a slice or map.
type listing struct {
	typ   *ir.Type
	items []item
	place map[*Value]int
	seen  map[Loc]bool
}

// itemsOf lists what a slice or map may hold at a point. It returns nil if the items cannot be told apart.
func itemsOf(list *Value, typ *ir.Type, at Point) []item {
	l := &listing{typ: typ, place: map[*Value]int{}, seen: map[Loc]bool{}}
	if !l.addAll(list.Locs, at, nil) {
		return nil
	}
	slices.SortStableFunc(l.items, func(a, b item) int { return int(a.value.At.seq - b.value.At.seq) })
	return l.items
}

// through adds to some hops that a point has run.
func through(hops []hop, at Point) []hop {
	return append(slices.Clip(hops), hop{of: &Value{Is: Joined, Via: []Point{at}}})
}

func (l *listing) addAll(locs []Loc, at Point, hops []hop) bool {
	if at.Limit(tristate.Copies, len(hops)) != nil {
		return false
	}
	for _, loc := range locs {
		// What gets into the list by two ways depends on neither.
		if l.seen[loc] {
			hops = nil
		}
		l.seen[loc] = true
		if at.Limit(tristate.LoadWork, len(l.seen)) != nil || !l.addStored(loc, at, hops) || !l.addInitial(loc, at, hops) {
			return false
		}
	}
	return true
}

func (l *listing) addInitial(loc Loc, at Point, hops []hop) bool {
	switch o := loc.Object; {
	case o.Source != nil && !o.Deep && loc.Path == field.Whole:
		if !o.gathers {
			hops = through(hops, o.At)
		}
		return l.addAll(o.Source, o.At, hops)
	case o.From != nil && o.From.Is == Packed:
		for _, a := range o.From.Args {
			l.add(a, hops)
		}
	case !o.IsNew(): // whatever was there stays one item
		l.keep(load([]Loc{loc.Sub(field.Elem)}, l.typ, at, 0), hops)
	}
	return true
}

// addStored adds the entries that are stored at a place, whole or, as a literal does, field by field.
func (l *listing) addStored(loc Loc, at Point, hops []hop) bool {
	literals := map[*Value]*Value{}
	for _, s := range preceding(loc.Object.stores, at) {
		rest, below := s.Loc.Path.Below(loc.Path + field.Elem)
		switch {
		case !s.Loc.Path.Overlaps(loc.Path+field.Elem) || s.How == Reorder || !loc.Object.IsNew() && s.IsDeep() || !Reaches(s.At, at):
		case below && rest == field.Whole && s.How != Merge:
			l.add(s.Value, through(hops, s.At))
		case below && s.How == Literal && s.Key != nil && !rest.Has(field.Elem):
			if literals[s.Key] == nil {
				literals[s.Key] = &Value{Is: Snapshot, Type: l.typ, Locs: []Loc{{Object: &Object{At: s.At, settled: true}}}}
				l.keep(literals[s.Key], through(hops, s.At))
			}
			v, part := literals[s.Key], *s
			part.Loc, part.Key, part.IsStrongUpdate, v.At = v.Locs[0].Sub(rest), nil, true, s.After()
			part.Loc.Object.record(&part)
		default:
			return false
		}
	}
	return true
}

// add adds each thing that an entry may be.
func (l *listing) add(entry *Value, hops []hop) {
	for _, w := range waysOf(entry, func(*Value) bool { return true }) {
		if !w.leaf.IsNil() || l.typ.Shape == ir.Struct {
			l.keep(w.leaf, slices.Concat(hops, w.hops))
		}
	}
}

func (l *listing) keep(v *Value, hops []hop) {
	k, ok := l.place[v]
	if !ok {
		k, l.place[v], l.items = len(l.items), len(l.items), append(l.items, item{value: v})
	}
	l.items[k].ways = append(l.items[k].ways, way{v, hops})
}
