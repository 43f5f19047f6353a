package report

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// A package cannot tell whether its reconciler is a controller, or a phase that one in an importing package calls.
// A claim about a whole pass is then made in both, and the caller knows better: it sees the guards around the
// phase, the writes after it and the real watches.

// passOf returns the function whose run some evidence takes for a whole pass, if it does.
func passOf(evidence []valueflow.Point) source.Pos {
	for _, p := range evidence {
		if p.IsValid() && p == p.F.Graph.Root.Start() {
			return p.F.Fn.Pos
		}
	}
	return source.Pos{}
}

// pass returns the function that all the claims of a fault take for a whole pass, if there is one.
func (f *fault) pass() source.Pos {
	if slices.ContainsFunc(f.claims, func(c *Claim) bool { return c.wholePass != f.lead().wholePass }) {
		return source.Pos{}
	}
	return f.lead().wholePass
}

// Overrule marks each finding that takes a phase for a whole pass, unless a controller that calls it finds as much.
func (s *Summary) Overrule(phases map[source.Pos]bool) {
	confirming := map[source.Pos][]*Item{}
	for i := range s.Findings {
		if it := &s.Findings[i]; !phases[it.WholePass] {
			confirming[it.Cause.Line] = append(confirming[it.Cause.Line], it)
		}
	}
	for i := range s.Findings {
		it := &s.Findings[i]
		it.Overruled = phases[it.WholePass] && !slices.ContainsFunc(confirming[it.Cause.Line], func(other *Item) bool { return other.tells(it) })
	}
}
