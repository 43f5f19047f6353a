package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Call is one link in the chain from the start of a trace to a place.
type Call struct {
	Pos    source.Pos
	Func   string // in which Pos stands
	Callee string // how the call there is spelt; empty if it is no call
}

// CallsTo returns the chain that ends at a point.
func CallsTo(at valueflow.Point) []Call {
	var calls []Call
	for p := range at.Stack {
		calls = append(calls, Call{p.Pos(), p.Func(), p.Spelling()})
	}
	slices.Reverse(calls)
	return calls
}
