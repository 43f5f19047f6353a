package valueflow

import (
	"github.com/conflictlint/conflictlint/internal/analysis/term"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// evaluator translates the values and the control flow of a complete trace into terms, on demand.
//
// A term describes one execution of the root. Within a loop, or a callback that may repeat, it describes the last
// iteration; see scope.
type evaluator struct {
	*term.Table
	values   map[*Value]term.ID
	blocks   map[blockKey]term.ID
	entries  map[*Frame]term.ID
	atoms    map[any]term.ID
	origins  map[term.ID]*atomOrigin
	nonEmpty map[term.ID]bool // the slices that an append has just extended

	implications map[term.ID]*term.Implications // by premise
	canonicalize func(term.ID) term.ID          // see getCanonicalTerm

	carriedFacts map[scope][]func() carriedFact
	renamings    map[iteration]func(term.ID) term.ID
	modified     map[scopedLoc]bool
}

// atomOrigin says what an atom stands for.
type atomOrigin struct {
	at    Point         // where it gets its value, and so in which loops it varies
	value *Value        // nil for a choice that the source does not name
	gap   *tristate.Gap // of an uninterpreted atom

	unresolved *Call // that yields or modifies an uninterpreted atom; nil for one past a limit

	isInitial bool // value is Initial, and the atom is what its location first holds

	// The error that a callee returns stays an atom until a query needs its definition.
	callee *Frame
	define func() term.ID
}

var evaluators Memo[*Graph, *evaluator]

func (t *Graph) getEvaluator() *evaluator {
	return evaluators.Get(t, t, func(*Graph) *evaluator {
		return &evaluator{
			Table:  term.NewTable(tristate.Terms.Max()),
			values: map[*Value]term.ID{}, blocks: map[blockKey]term.ID{}, entries: map[*Frame]term.ID{},
			atoms: map[any]term.ID{}, origins: map[term.ID]*atomOrigin{}, nonEmpty: map[term.ID]bool{},
			implications: map[term.ID]*term.Implications{},
			carriedFacts: map[scope][]func() carriedFact{}, renamings: map[iteration]func(term.ID) term.ID{}, modified: map[scopedLoc]bool{},
		}
	})
}

func (e *evaluator) newAtom(origin atomOrigin) term.ID {
	kind := term.Input
	if origin.gap != nil {
		kind = term.Uninterpreted
	}
	atom := e.NewAtom(kind)
	e.origins[atom] = &origin
	return atom
}

// getAtom returns the one atom for a comparable key.
func (e *evaluator) getAtom(key any, origin atomOrigin) term.ID {
	atom, ok := e.atoms[key]
	if !ok {
		atom = e.newAtom(origin)
		e.atoms[key] = atom
	}
	return atom
}

// newUnknown returns an atom for a value that is not known to equal any other.
func (e *evaluator) newUnknown(v *Value) term.ID {
	return e.newAtom(atomOrigin{at: v.At, value: v, gap: v.limitBehind()})
}

// getChoice returns the one free condition for a comparable key.
func (e *evaluator) getChoice(key any, at Point) term.ID {
	return e.IsNonZero(e.getAtom(key, atomOrigin{at: at}))
}
