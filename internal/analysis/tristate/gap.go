package tristate

import (
	"fmt"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// Gap is a place at which the engine lost sight of what happens.
type Gap struct {
	At    source.Pos
	Cause Cause
	What  string // the call or the function that it is about, if there is one
}

// Cause is why there is a gap: one of the constants, or the name of a Limit.
type Cause string

// The causes that are no limit.
const (
	NotFollowed Cause = "call"      // a call has no body in sight and no row in the catalogue
	Recursion   Cause = "recursion" // a function is already running
	Timing      Cause = "callback"  // code that is not followed decides when a function runs
	Remembered  Cause = "memory"    // the program keeps a value between passes
	Escaped     Cause = "escape"    // a value is stored or sent where others may read it
	Untraced    Cause = "value"     // a value has no known source

	// A premise about the environment has no source position.
	AssumedWatch  Cause = "watch"
	AssumedStart  Cause = "start"
	AssumedWriter Cause = "writer"
)

var causeTexts = map[Cause]string{
	NotFollowed: "%s is not followed",
	Recursion:   "the recursion of %s is not followed",
	Timing:      "it is not known when %s runs the function that it is given",
	Remembered:  "%s is remembered between passes",
	Escaped:     "%s goes where it cannot be followed",
	Untraced:    "the source of %s is not known",

	AssumedWatch:  "no watch on %s is in the analysed code",
	AssumedStart:  "no call that starts %s is in the analysed code",
	AssumedWriter: "no other writer of %s is in the analysed code",
}

// IsValid reports whether g is a gap at all.
func (g Gap) IsValid() bool { return g.Cause != "" }

// Limit returns the limit that made the gap, or nil.
func (g Gap) Limit() *Limit {
	for _, l := range Limits {
		if l.Name == g.Cause {
			return l
		}
	}
	return nil
}

// String describes the gap, without its place.
func (g Gap) String() string {
	l := g.Limit()
	switch {
	case l == nil:
		return fmt.Sprintf(causeTexts[g.Cause], g.What)
	case g.What == "":
		return fmt.Sprintf("the limit of %d %s is passed", l.max, l.Counts)
	}
	return fmt.Sprintf("the limit of %d %s is passed at %s", l.max, l.Counts, g.What)
}
