package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Object is a piece of memory, with all that is reached from it until something else is stored there.
type Object struct {
	At     Point
	Name   string // of a global
	Kind   string
	From   *Value // what it holds at first; nil for zero memory and for a copy
	Source []Loc  // what it is a copy of
	Deep   bool   // the copy shares nothing with Source

	stores []*Store
	byPath map[field.Path][]*Store // made once there are many
	sorted []field.Path            // paths whose elements get sorted at some time

	loadedCount int // see countLoadedValues

	settled bool // it is set only where it is made
	gathers bool // its Source is a long list as a whole, and not what one append adds
}

// IsNew reports whether the object starts out as zero memory.
func (o *Object) IsNew() bool { return o.From == nil && o.Source == nil }

// Loc is a place in memory.
type Loc struct {
	Object *Object
	Path   field.Path
}

// Sub returns a place inside l. Recursive types would let paths grow for ever.
func (l Loc) Sub(path field.Path) Loc {
	if gap := l.Object.At.Limit(tristate.PathLength, len(l.Path)); gap != nil {
		return beyond(gap).Locs[0]
	}
	return Loc{l.Object, l.Path + path}
}

// IsBlankAt reports whether the place lies in an object that the code has made, and that no read has filled by a point.
func (l Loc) IsBlankAt(at Point) bool {
	return l.Object.IsNew() && !slices.ContainsFunc(preceding(l.Object.stores, at), (*Store).IsDeep)
}

// Root returns the place of the whole object that l lies in.
func (l Loc) Root() Loc { return Loc{Object: l.Object} }

// Store is a change to memory.
type Store struct {
	At             Point
	Loc            Loc
	Value          *Value
	Key            *Value // of the element
	How            StoreKind
	Among          []Loc // all the places that the address may be
	IsStrongUpdate bool  // the address is known to be this one place

	number int // among the stores of its object
}

// StoreKind says what a store does to what was there.
type StoreKind uint8

// The kinds of store.
const (
	Assign  StoreKind = iota
	Literal           // an Assign that builds a composite literal
	Merge             // adds to or removes from a collection
	Fill              // replaces all that lies below: a read into the object
	Version           // a write puts the new resourceVersion in its argument
	Reorder           // sorts the elements in place
	Escape            // an unknown call may change anything below
)

// IsEdit reports whether the code itself sets something, as a read, a reply, a sort or an unknown call does not.
func (k StoreKind) IsEdit() bool { return k == Assign || k == Literal || k == Merge }

// IsPut reports whether the store sets an entry of a map.
func (s *Store) IsPut() bool { return s.At.Instr().Op == ir.Put }

// After returns the point just after a store.
func (s *Store) After() Point { return Point{s.At.F, s.At.I, s.At.seq + 1} }

// Stores returns the stores into the object, in order.
func (o *Object) Stores() []*Store { return o.stores }
