// Package errorflow says what becomes of the error of a write.
package errorflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Fate is what becomes of a write's error, found by walking on from the write as if it had failed and nothing else did.
type Fate struct {
	Ends        []End
	Unread      valueflow.Point // the call whose error nothing reads, if there is one
	LoggedFirst bool            // a callee has logged it by then
	Wrap        valueflow.Point // the wrap that it goes into, if it is that whose result is unread
	Masked      valueflow.Point // where a conflict is flattened before Before has to recognise it
	Before      valueflow.Point
	Erased      valueflow.Point // a deferred assignment that replaces the error

	Leaves []Exit           // loops over items that the failure ends
	Stays  []valueflow.Loop // and those that go on to the next item

	visited map[stretch]bool
	caused  map[valueflow.Point]bool // the stores that run because of the failure
}

// End is how one path deals with the error.
type End struct {
	Kind          EndKind
	Site          valueflow.Point // the outermost call that the error comes out of
	At            valueflow.Point
	Loop          valueflow.Loop  // of a retry by a loop
	Gap           tristate.Gap    // of an Untracked end, or of a retry whose predicate cannot be read
	Guessed       valueflow.Point // a call on the way whose name suggests that it asks for another pass
	GivenUp       valueflow.Point // a retry that has repeated the write for this very error
	Read          bool            // the error is looked at on the way
	Logged        bool            // or recorded
	Older         bool            // an older error, which is nil, is returned in its place
	Tested        bool            // for being a conflict
	CausedByError bool            // the path ends as it does because of the error

	handed valueflow.Point // where the error has left its goroutine
}

// EndKind is the way in which a path ends.
type EndKind uint8

// The kinds of end. Those from Dropped on lose the error.
const (
	Retries   EndKind = iota // a retry helper or a loop tries again
	Requeues                 // another pass is asked for
	Returns                  // the root returns the error
	Fails                    // the root returns another error
	Ticks                    // a timer or a loop comes round again
	HandedOn                 // a framework, a matcher or a caller that is not in sight is told
	Untracked                // the path ends at a gap
	Asserted                 // a test fails
	Dropped                  // the root reports success
	Abandoned                // a goroutine ends
	Fatal                    // the process ends
	Terminal                 // the root returns an error that is not retried
)

// Loses reports whether nothing on this path leads to another try.
func (e End) Loses() bool { return e.Kind >= Dropped }

// IsOutOfSight reports whether the path ends before it shows what is done about the error.
func (e End) IsOutOfSight() bool { return e.Kind == HandedOn || e.Kind == Untracked }

// Handles reports whether the path leads to another try because of the error.
func (e End) Handles() bool { return e.CausedByError && !e.Loses() }

var endTexts = [...]string{
	Retries: "the write is tried again here", Requeues: "another pass is asked for here", Returns: "the error is returned here",
	Fails: "another error is returned here", Ticks: "this comes round again", HandedOn: "the failure is handed on here",
	Untracked: "the error is lost sight of here", Asserted: "the assertion is here", Dropped: "success is reported here",
	Abandoned: "the goroutine ends", Fatal: "the process ends here", Terminal: "a terminal error is returned here",
}

// Answer says that the path, which may be nil, exists: Yes with its end as the reason, Unknown if it has a gap, or No.
func (e *End) Answer() tristate.Answer {
	switch {
	case e == nil:
		return tristate.Answer{}
	case e.Gap.IsValid():
		return tristate.Maybe(e.Gap)
	case e.Tested && e.Kind != Retries:
		return tristate.True(e.Site.Pos(), "the error of this call is tested for a conflict")
	}
	return tristate.True(e.At.Pos(), endTexts[e.Kind])
}

// Some answers whether any path satisfies a test.
func (f *Fate) Some(test func(End) bool) tristate.Answer {
	return tristate.Any(f.Ends, func(e End) tristate.Answer {
		if !test(e) {
			return tristate.Answer{}
		}
		return e.Answer()
	})
}

// Any returns the first end that satisfies a test, or nil.
func (f *Fate) Any(test func(End) bool) *End {
	if i := slices.IndexFunc(f.Ends, test); i >= 0 {
		return &f.Ends[i]
	}
	return nil
}

// Has returns the first end of a kind, or nil.
func (f *Fate) Has(kind EndKind) *End { return f.Any(func(e End) bool { return e.Kind == kind }) }

var onConflict, onError valueflow.Memo[*valueflow.Write, *Fate]

// OnConflict returns what happens when the write meets a conflict.
func OnConflict(w *valueflow.Write) *Fate {
	return onConflict.Get(w.Graph(), w, func(w *valueflow.Write) *Fate { return follow(w, true) })
}

// OnError returns what happens when the write fails for a reason that no code asks for by name.
func OnError(w *valueflow.Write) *Fate {
	return onError.Get(w.Graph(), w, func(w *valueflow.Write) *Fate { return follow(w, false) })
}

// Exit is a place where a loop is left.
type Exit struct {
	Loop valueflow.Loop
	At   valueflow.Point
}
