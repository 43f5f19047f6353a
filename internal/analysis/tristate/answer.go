// Package tristate holds the form of the engine's answers: yes, no or unknown, with the reasons that decided them
// and the gaps that left them open. It also holds every limit of the analysis.
package tristate

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// Truth is the verdict of an Answer.
type Truth uint8

// The verdicts.
const (
	No Truth = iota
	Unknown
	Yes
)

func (t Truth) String() string { return [...]string{"no", "unknown", "yes"}[t] }

// Answer is the reply to a question. Its zero value is a No that needs no reason.
type Answer struct {
	Truth   Truth
	Because []Reason
	Gaps    []Gap // of an Unknown, or of a Yes that Assume made
}

// Reason is something in the code that decided an answer.
type Reason struct {
	At      source.Pos
	Text    string
	Assumed bool // it is a guess, as from a name, and proves nothing
}

// Bool returns a Yes or a No that speaks for itself.
func Bool(yes bool) Answer {
	if yes {
		return Answer{Truth: Yes}
	}
	return Answer{}
}

// True returns a Yes with its reason.
func True(at source.Pos, text string) Answer { return Answer{Truth: Yes}.Since(at, text) }

// False returns a No with its reason.
func False(at source.Pos, text string) Answer { return Answer{}.Since(at, text) }

// Shown returns a Yes if there is a place that shows it, and otherwise a No.
func Shown(at source.Pos, text string) Answer {
	if !at.IsValid() {
		return Answer{}
	}
	return True(at, text)
}

// Guess returns a Yes that is only assumed.
func Guess(at source.Pos, text string) Answer {
	return Answer{Truth: Yes, Because: []Reason{{At: at, Text: text, Assumed: true}}}
}

// Assume returns a Yes for a premise about the environment that has no source position. A claim that needs it is a note
// with that gap.
func Assume(gap Gap) Answer {
	assumed := Guess(gap.At, gap.String())
	assumed.Gaps = []Gap{gap}
	return assumed
}

// Maybe returns the answer to "is there one?" from a search that has found none: No, or Unknown if it had gaps.
func Maybe(gaps ...Gap) Answer {
	if len(gaps) == 0 {
		return Answer{}
	}
	return Answer{Truth: Unknown, Gaps: gaps}
}

// Since adds a reason, if it has a place.
func (a Answer) Since(at source.Pos, text string) Answer {
	if !at.IsValid() {
		return a
	}
	a.Because = append(slices.Clip(a.Because), Reason{At: at, Text: text})
	return a
}

// IsYes reports whether the answer is Yes. Unknown never is.
func (a Answer) IsYes() bool { return a.Truth == Yes }

// IsNo reports whether the answer is No. Unknown never is.
func (a Answer) IsNo() bool { return a.Truth == No }

// IsAssumed reports whether the answer rests on a guess.
func (a Answer) IsAssumed() bool { return slices.ContainsFunc(a.Because, Reason.isGuess) }

func (r Reason) isGuess() bool { return r.Assumed }

// Not turns Yes into No and No into Yes.
func (a Answer) Not() Answer {
	a.Truth = Yes - a.Truth
	return a
}

// And is Yes if both are. It keeps only the reasons and gaps that decided it.
func (a Answer) And(b Answer) Answer { return a.Not().Or(b.Not()).Not() }

// Or is Yes if either is. It keeps only the reasons and gaps that decided it, and prefers a proof to a guess.
func (a Answer) Or(b Answer) Answer {
	switch {
	case a.Truth < b.Truth, a.IsYes() && b.IsYes() && a.IsAssumed():
		return b
	case a.Truth > b.Truth, a.IsYes():
		return a
	}
	both := Answer{Truth: a.Truth, Because: union(a.Because, b.Because), Gaps: union(a.Gaps, b.Gaps)}
	if guess := slices.IndexFunc(b.Because, Reason.isGuess); guess >= 0 && !both.IsAssumed() {
		both.Because = append(both.Because, b.Because[guess]) // or the answer would pass for proved
	}
	return both
}

// Any asks a question of each item until one is a proven Yes, and joins the answers with Or.
func Any[T any](items []T, ask func(T) Answer) (a Answer) {
	for _, item := range items {
		if a = a.Or(ask(item)); a.IsYes() && !a.IsAssumed() {
			break
		}
	}
	return a
}

// shown is how many reasons, or gaps, an answer keeps. More would not help its reader.
const shown = 4

func union[T comparable](a, b []T) []T {
	a = slices.Clip(a)
	for _, x := range b {
		if len(a) < shown && !slices.Contains(a, x) {
			a = append(a, x)
		}
	}
	return a
}

// Found is the outcome of a search for faults.
type Found[T any] struct {
	Items []T
	// Rest says why there are no more: No with the reasons that cleared the suspects, or Unknown.
	Rest Answer
}

// Consider adds an item if the answer is Yes, and otherwise keeps what speaks against it. It reports whether it added the item.
func (f *Found[T]) Consider(item T, is Answer) bool {
	if is.IsYes() {
		f.Items = append(f.Items, item)
	} else {
		f.Rest = f.Rest.Or(is)
	}
	return is.IsYes()
}

// Add joins the outcome of another search.
func (f *Found[T]) Add(other Found[T]) {
	f.Items, f.Rest = append(f.Items, other.Items...), f.Rest.Or(other.Rest)
}
