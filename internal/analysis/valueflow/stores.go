package valueflow

import (
	"iter"
	"sort"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
)

// Memory is a log of stores on each object. Nothing is copied at a branch: a load asks which of the
// earlier stores can reach it.

func (o *Object) record(s *Store) {
	s.number, o.stores = len(o.stores), append(o.stores, s)
	if len(o.stores) == short {
		o.byPath = map[field.Path][]*Store{}
		for _, old := range o.stores[:s.number] {
			o.byPath[old.Loc.Path] = append(o.byPath[old.Loc.Path], old)
		}
	}
	if o.byPath != nil {
		o.byPath[s.Loc.Path] = append(o.byPath[s.Loc.Path], s)
	}
}

// preceding returns those of some stores that come before a point.
func preceding(stores []*Store, at Point) []*Store {
	if n := len(stores); n == 0 || stores[n-1].At.Before(at) {
		return stores
	}
	return stores[:sort.Search(len(stores), func(i int) bool { return !stores[i].At.Before(at) })]
}

// Over yields, the latest first, the stores before a point to l and to the places that l lies in. It may yield others too.
func (l Loc) Over(at Point) iter.Seq[*Store] {
	return func(yield func(*Store) bool) {
		if l.Object.byPath == nil {
			backward(yield, preceding(l.Object.stores, at))
			return
		}
		var lists [][]*Store
		for path := l.Path; ; path = path.Parent() {
			if list := preceding(l.Object.byPath[path], at); len(list) > 0 {
				lists = append(lists, list)
			}
			if path == field.Whole {
				break
			}
		}
		backward(yield, lists...)
	}
}

// Around yields, the latest first, the stores before a point to l, to the places that it lies in, and to those in it.
// It may yield others too.
func (l Loc) Around(at Point) iter.Seq[*Store] {
	return func(yield func(*Store) bool) {
		if l.Object.byPath == nil || len(l.Object.byPath) > short {
			backward(yield, preceding(l.Object.stores, at))
			return
		}
		var lists [][]*Store
		for path, list := range l.Object.byPath {
			if path.Overlaps(l.Path) {
				lists = append(lists, preceding(list, at))
			}
		}
		backward(yield, lists...)
	}
}

// backward merges lists of one object's stores, from the latest on.
func backward(yield func(*Store) bool, lists ...[]*Store) {
	for {
		var latest *Store
		from := 0
		for i, list := range lists {
			if n := len(list); n > 0 && (latest == nil || list[n-1].number > latest.number) {
				latest, from = list[n-1], i
			}
		}
		if latest == nil || !yield(latest) {
			return
		}
		lists[from] = lists[from][:len(lists[from])-1]
	}
}

// Covers returns where path lies in the value that s stores, if s sets it.
func (s *Store) Covers(path field.Path) (field.Path, bool) {
	rest, ok := path.Below(s.Loc.Path)
	return rest, ok && s.How != Reorder && (s.IsDeep() || !rest.Has(field.Star))
}

// IsDeep reports whether s also sets all that its place refers to.
func (s *Store) IsDeep() bool { return s.How == Fill || s.How == Escape }

// Replaces reports whether, at a later point, s has surely replaced what was there before it.
func (s *Store) Replaces(at Point) bool {
	return s.IsStrongUpdate && s.How != Merge && s.How != Reorder && s.How != Escape && Dominates(s.At, at)
}
