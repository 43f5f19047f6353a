package errorflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// mark is what the walk after a failure knows of a value.
type mark uint8

// The marks from isCausedTrue on say that the value depends on the failure.
const (
	unmarked mark = iota
	isNil
	isOtherError
	isTrue
	isFalse
	isCausedTrue
	isCausedFalse
	isCausedNil
	isCount    // how many errors are held, so at least one
	isText     // something else that is made from the error
	isHolder   // a slice or struct with the error in it
	isTerminal // the error, marked as not to be retried
	isEvent    // the error, in an event that the framework records in its place
	isFlat     // the error, no longer recognisable as a conflict
	isIntact
)

func (m mark) caused() bool  { return m >= isCausedTrue }
func (m mark) isError() bool { return m >= isTerminal }
func (m mark) carries() bool { return m >= isHolder }

func (m mark) truth() (value, known bool) {
	return m == isTrue || m == isCausedTrue, m >= isTrue && m <= isCausedFalse
}

func boolMark(value, caused bool) mark {
	m := map[bool]mark{true: isTrue, false: isFalse}[value]
	if caused {
		m += isCausedTrue - isTrue
	}
	return m
}

// holder is something that can be marked: a variable in memory, or else one result of an instruction.
type holder struct {
	cell        *valueflow.Object
	instr, part int32
}

type binding struct {
	holder
	mark mark
}

// Values of state.cause that are no block.
const (
	noCause    = -1
	wholeFrame = -2
)

// state is what is known on one path. It is passed by value, and its marks are copied on writing.
type state struct {
	marks                       []binding
	read, logged, tested, older bool
	cause                       int32 // the block that runs because of the failure, with all that it dominates
	site, masked, guessed       valueflow.Point
	retryable                   bool            // the error is marked for a retry that asks for that
	retried                     valueflow.Point // a retry that has given up on it
	handed                      handover
}

func (s *state) reactive() bool { return s.cause != noCause }

func (s *state) get(h holder) mark {
	for _, b := range s.marks {
		if b.holder == h {
			return b.mark
		}
	}
	return unmarked
}

func (s *state) set(h holder, m mark) {
	if s.get(h) == m {
		return
	}
	s.keep(func(b binding) bool { return b.holder != h })
	if m != unmarked {
		s.marks = append(slices.Clip(s.marks), binding{h, m})
	}
}

func (s *state) keep(test func(binding) bool) {
	drop := func(b binding) bool { return !test(b) }
	if slices.ContainsFunc(s.marks, drop) {
		s.marks = slices.DeleteFunc(slices.Clone(s.marks), drop)
	}
}

func (s *state) inMemory() bool {
	return slices.ContainsFunc(s.marks, func(b binding) bool { return b.cell != nil && b.mark.caused() })
}

// alike reports whether two states agree on all that depends on the failure.
func (s *state) alike(o *state) bool {
	within := func(a, b *state) bool {
		return !slices.ContainsFunc(a.marks, func(x binding) bool { return x.mark.caused() && b.get(x.holder) != x.mark })
	}
	samePath := s.read == o.read && s.tested == o.tested && s.cause == o.cause && s.site == o.site && s.guessed == o.guessed
	return samePath && s.retryable == o.retryable && s.handed == o.handed && within(s, o) && within(o, s)
}

// absorb keeps what two alike states both know, and reports whether s has changed.
func (s *state) absorb(o *state) bool {
	n, wasLogged := len(s.marks), s.logged
	s.keep(func(b binding) bool { return o.get(b.holder) == b.mark })
	s.logged = s.logged || o.logged
	return len(s.marks) != n || s.logged != wasLogged
}
