package starvation

import (
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/loops"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// earlyExit reports a loop over targets that ends at the first one whose write fails.
func earlyExit(p *report.Pass) {
	for w := range p.Writes {
		if !loops.InLoop(w.Write) {
			continue
		}
		c := p.Claim("starvation/early-exit", w)
		repeater, repeats := w.Repeats()
		if !c.Require("the loop runs again and again", repeats) {
			continue
		}
		for c, stop := range report.Each(c, "a failure of the write ends the loop", loops.Stops(w.Write)) {
			if !c.ExemptIf("the items are steps that the code writes out", stop.IsFixed()) ||
				!c.ExemptIf("what the loop builds is needed whole", stop.FeedsLaterWrite()) ||
				!c.ExemptIf("the items draw on one count, in their order", stop.SharesBudget()) ||
				!c.ExemptIf("the loop only deletes, so that each pass gets further", stop.OnlyClears()) {
				continue
			}
			which, isIndependent := stop.Independence()
			if !c.Require("the items do not depend on each other", isIndependent) ||
				!c.Require("the failure brings another run, which stops at the same item", stop.IsRetried()) ||
				!c.At(stop.At, repeater) {
				continue
			}
			c.RequireImpact("one item can fail for long: by its own client, namespace, kind, spec or state", stop.OneMayKeepFailing())
			c.RequireImpact("the loop is this package's", tristate.Bool(p.Model.Owns(stop.Loop.F)))
			c.AddRelated(stop.At, "the loop ends here")
			c.SameAs(stop.Start(), field.Whole)
			c.AnyKind()
			c.Subject = stop.Loop.Call(w.At).Name()
			if stop.Loop.F != c.Site().F && stop.At.F != c.Site().F {
				which += " in " + stop.Start().Func()
			}
			c.Reportf("the loop%s stops at the first item for which %s fails to write %s, so while one keeps failing, each %s skips those after it; go on, and return the errors together",
				which, c.Subject, report.Target(w), report.Round(w))
		}
	}
}
