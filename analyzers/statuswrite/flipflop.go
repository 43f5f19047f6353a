package statuswrite

import (
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/nondeterminism"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// flipFlop reports a pass that writes one value of a field and then another.
func flipFlop(p *report.Pass) {
	for w := range p.Writes {
		if !w.Rewrites() {
			continue
		}
		c := p.Claim("statuswrite/flip-flop", w)
		if !c.Require("a controller sends it", w.In.IsReconciler()) {
			continue
		}
		for c, f := range report.Each(c, "every pass has written another value of a field before", nondeterminism.Flips(w.Write)) {
			if !c.At(w.At, w.In.Start()) {
				continue
			}
			c.AddRelated(f.First.At, "the first value is set here")
			c.AddRelated(f.Earlier.At, "and written here")
			c.AddRelated(f.Second.At, "the second value is set here")
			wakes, effect := w.Wakes(f.Second.Path), "both writes are real each time"
			if wakes.IsYes() {
				effect = "both writes are real and wake the controller again, without end"
			}
			c.RequireImpact("the writes wake the controller", wakes)
			// Writing once mends every field of the pair.
			c.SameAs(f.Earlier.At.Beside(w.At), field.Status)
			c.Reportf("every pass writes %s to %s of the %s, so %s; write once, at the end of the pass", f.Values(), f.Second.Path, report.Noun(w.Kind), effect)
		}
	}
}
