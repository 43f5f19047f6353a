package valueflow

import "github.com/conflictlint/conflictlint/internal/analysis/term"

// MayFailWith reports whether the write may fail in an execution, and an iteration, that runs p. False is a proof.
func (w *Write) MayFailWith(p Point) bool {
	e := w.Graph().getEvaluator()
	return newQuery([]goal{{w.At, e.IsNonZero(e.getCallError(w.Call))}, {p, term.True}}).maySucceed()
}
