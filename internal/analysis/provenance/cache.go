package provenance

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// CacheChange is a store into memory that belongs to an informer's cache.
type CacheChange struct {
	*valueflow.Store
	Read  valueflow.Point // where the object comes from the cache
	Kind  string
	Field string // for a message

	copier *ir.Func
}

// Loan is an argument of a trace's first function that belongs to a cache. The zero Loan is none.
type Loan struct {
	Object *valueflow.Value
	Kind   string
}

// holding returns the argument, if a place lies in it.
func (loan Loan) holding(l valueflow.Loc) *valueflow.Value {
	if l.Object.From != loan.Object {
		return nil
	}
	return loan.Object
}

// CacheChanges lists the stores of a trace that change a cached object on some feasible path.
func CacheChanges(t *valueflow.Graph, lent Loan) []CacheChange {
	var changes []CacheChange
	borrows := slices.ContainsFunc(t.Calls, func(c *valueflow.Call) bool { return c.Effect.Is(catalog.Borrows) })
	for _, s := range t.Stores {
		if s.How == valueflow.Escape {
			continue
		}
		readOf := func(l valueflow.Loc) *valueflow.Value {
			if read := cmp.Or(cacheOf(l), lent.holding(l), wrapped(l, s)); read != nil || !borrows {
				return read
			}
			return borrowed(l, s.At)
		}
		isCached := func(l valueflow.Loc) bool { return readOf(l) != nil }
		read := readOf(s.Loc)
		if read == nil || s.Loc != s.Among[slices.IndexFunc(s.Among, isCached)] {
			continue
		}
		if others := slices.DeleteFunc(slices.Clone(s.Among), isCached); len(others) > 0 && !strikes(s, others) {
			continue
		}
		change := describeChange(s, read)
		if read == lent.Object {
			change.Kind = lent.Kind
		}
		changes = append(changes, change)
	}
	return changes
}

func describeChange(s *valueflow.Store, read *valueflow.Value) CacheChange {
	c := CacheChange{Store: s, Read: read.At, Kind: read.Type.Kind}
	path := s.Loc.Path.After(field.Elem)
	if read.Is == valueflow.Input {
		path, _ = inEvent(s.Loc.Path)
	} else if c.Kind = cmp.Or(c.Kind, read.Call.Effect.Kind); read.Call.Effect.Is(catalog.Borrows) {
		path = path.After(listItem)
	}
	if read.Call != nil {
		c.copier = read.Call.Copier
	}
	if c.Field = path.String(); s.How == valueflow.Version || s.How == valueflow.Fill {
		c.Field = "the whole"
	}
	return c
}

const listItem = field.Items + field.Star + field.Elem

// cacheOf returns the read or the event that a place comes from, if it is the cache's own memory.
// The slice that a List returns is not: only its items are.
func cacheOf(l valueflow.Loc) *valueflow.Value {
	switch from := l.Object.From; {
	case from == nil:
	case from.Is == valueflow.Fetched && from.Call.Effect.Is(catalog.Shared):
		if from.Call.Effect.Verb != catalog.List || l.Path.Under(field.Elem+field.Star) {
			return from
		}
	case from.Is == valueflow.Input && catalog.IsCacheEvent(from.Type.Name):
		if _, ok := inEvent(l.Path); ok {
			return from
		}
	}
	return nil
}

// inEvent returns where a path of an event lies in one of the event's objects.
func inEvent(path field.Path) (field.Path, bool) {
	for _, object := range []field.Path{catalog.EventObject, catalog.EventOld, catalog.EventNew} {
		if rest, ok := path.Below(object + field.Star); ok {
			return rest, true
		}
	}
	return path, false
}

// wrapped returns the read whose content an Unstructured holds, if the store is by a setter, which writes into that content.
func wrapped(l valueflow.Loc, s *valueflow.Store) (read *valueflow.Value) {
	o := l.Object
	if !o.IsNew() || !o.At.IsValid() || !l.Path.Under(field.Meta) || !catalog.Untyped.Has(o.At.F.Fn.TypeOf(o.At.I).Name) {
		return nil
	}
	for _, content := range valueflow.Load([]valueflow.Loc{l.Root()}, catalog.ContentField, s.At).Locs {
		if read = cacheOf(content); read == nil {
			break
		}
	}
	return read
}

// borrowed returns the read that has filled a place without a deep copy, if the place lies behind one of
// the object's maps, slices or pointers. Those still belong to the cache, while the struct itself is the caller's.
func borrowed(l valueflow.Loc, at valueflow.Point) *valueflow.Value {
	for fill := range l.Over(at) {
		rest, covers := fill.Covers(l.Path)
		if !covers || fill.How != valueflow.Fill || !valueflow.Reaches(fill.At, at) {
			continue
		}
		if read := fill.Value; read.Call != nil && read.Call.Effect.Is(catalog.Borrows) && rest.After(listItem).Has(field.Star) {
			return read
		}
		break
	}
	return nil
}

// IsFormality answers whether the store is there for form's sake: it sets the name that the object was read by,
// or sorts what is expected to be sorted.
func (c CacheChange) IsFormality() tristate.Answer {
	identity := c.Loc.Path.EndsIn(field.Name) || c.Loc.Path.EndsIn(field.Namespace)
	if !identity && c.How != valueflow.Reorder {
		return tristate.Answer{}
	}
	for _, cond := range c.At.GetControlConditions(c.At.F) {
		v, _ := cond.Test()
		testsName := identity && v.Is == valueflow.Binary && slices.Contains(EvidenceFor(cond).Reads, c.Loc)
		if testsName || v.Call.Names(catalog.SortedTests) {
			return tristate.True(cond.At().Pos(), "this branch shows that no change is expected")
		}
	}
	return tristate.Answer{}
}

// MayBeCopy answers whether the lister may be a wrapper of the project's, which hands out copies.
func (c CacheChange) MayBeCopy() tristate.Answer {
	if c.copier == nil {
		return tristate.Answer{}
	}
	return tristate.True(c.copier.Pos, "this method of the same interface copies what it reads")
}

// MayLackCache answers whether the code looks the informer up and makes do without one, so that there may be none.
func (c CacheChange) MayLackCache() tristate.Answer {
	for _, cond := range c.Read.GetControlConditions(nil) {
		v, _ := cond.Test()
		if !v.IsEquality() || !v.Args[1].IsNil() || !catalog.Informers.Has(v.Args[0].Type.Name) {
			continue
		}
		if slices.ContainsFunc(v.Args[0].Leaves(), func(l *valueflow.Value) bool { return l.Key != nil }) {
			return tristate.True(cond.At().Pos(), "the cache is read only if a table has an informer for the kind")
		}
	}
	return tristate.Answer{}
}

// OnlyMakesEmpty reports whether the store puts a map that stays empty in place of nil.
func (c CacheChange) OnlyMakesEmpty() bool {
	v := c.Value
	staysEmpty := v.Is == valueflow.Address && len(v.Locs) == 1 && v.Locs[0].Object.IsNew() && len(v.Locs[0].Object.Stores()) == 0
	return v.Type.Shape == ir.Map && staysEmpty && FillsNil(c.Store)
}
