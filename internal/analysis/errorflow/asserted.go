package errorflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Assertion is how a test insists that a write succeeds.
type Assertion struct {
	At   valueflow.Point
	Form AssertionForm
}

// AssertionForm tells the ways apart in which one conflict fails a test.
type AssertionForm uint8

// The forms.
const (
	Once           AssertionForm = iota // the write must succeed at the first try
	ResultPolled                        // Eventually is handed the write's result, and not a function
	GlobalInPolled                      // a function that Eventually polls asserts with the global Expect
)

// FailsTest answers whether one conflict of the write fails a test.
func FailsTest(w *valueflow.Write) (Assertion, tristate.Answer) {
	isResult := func(v *valueflow.Value) bool { return v.Call == w.Call }
	for _, c := range w.Graph().Calls {
		if polls(c) && slices.ContainsFunc(c.Args, isResult) {
			return Assertion{c.At, ResultPolled}, tristate.True(c.At.Pos(), endTexts[Asserted])
		}
	}
	f := OnConflict(w)
	end := f.Has(Asserted)
	if end == nil {
		return Assertion{}, tristate.Answer{}
	}
	a := Assertion{end.At, Once}
	if retry := end.At.Under(valueflow.Retried); retry != nil && polls(retry.Call) {
		a.Form = GlobalInPolled
	}
	return a, end.Answer().And(f.Some(func(e End) bool { return e.Tested || e.Kind == Retries }).Not())
}

func polls(c *valueflow.Call) bool {
	return c.Effect.Role == catalog.Retry && c.Effect.Is(catalog.Asserts)
}
