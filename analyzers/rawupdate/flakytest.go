package rawupdate

import (
	"fmt"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

var flakes = map[errorflow.AssertionForm]string{
	errorflow.Once:           "must succeed at the first try, so a concurrent write%s fails the test; read and update inside Eventually or RetryOnConflict",
	errorflow.ResultPolled:   "runs once, since Eventually is handed its result and not a function, so a concurrent write%s fails the test; pass a function that reads and updates",
	errorflow.GlobalInPolled: "is asserted with the global Expect inside Eventually, so the first concurrent write%s fails the test; assert with the function's own Gomega",
}

// flakyTest reports a test that fails when one Update meets a conflict.
func flakyTest(p *report.Pass) {
	for w := range p.Model.WritesAndTests {
		if !w.In.IsTest() || !w.IsRaw() || w.Fake {
			continue
		}
		assertion, fails := errorflow.FailsTest(w.Write)
		c := p.Claim("rawupdate/flaky-test", w)
		if !c.Require("the tests talk to a server", p.Model.TestsUseServer()) ||
			!c.Require("one conflict fails the test", fails) ||
			!c.ExemptIf("it goes to a subresource with no resourceVersion", tristate.Bool(w.Endpoint == catalog.Other && provenance.ComputeHistory(w.Write).FromScratch())) ||
			!c.ExemptIf("the write belongs to the code under test", w.IsUnderTest()) {
			continue
		}
		writer, competes := p.Model.FindWriterInTests(w)
		// A test that polls in vain shows by itself that it expects conflicts.
		if assertion.Form == errorflow.Once && !requireCompetingWriter(p, c, w, writer, competes) || !c.At(w.TestSite(), assertion.At) {
			continue
		}
		c.RequireImpact("the test has only one attempt", w.HasOneAttempt())
		by := ""
		if competes.IsYes() {
			by = " by " + writer.Name
			c.AddRelatedPos(writer.Request.Pos, writer.Name+" writes the kind here")
		}
		c.AnyKind()
		c.Sole()
		c.Reportf("%s %s", c.What(), fmt.Sprintf(flakes[assertion.Form], by))
	}
}

// requireCompetingWriter states that something else may write the object, and what it takes for that to be likely.
// The writer is valid only if competes is Yes.
func requireCompetingWriter(p *report.Pass, c *report.Claim, w *model.Write, writer model.Writer, competes tristate.Answer) bool {
	found := competes.IsYes()
	if !c.Require("something else may write the object while the tests run", tristate.Bool(found).Or(p.Model.TestsUseCluster())) {
		return false
	}
	standsIn := found && !writer.Tends() && w.Endpoint == catalog.Status && catalog.BuiltIn(w.Kind)
	if !c.ExemptIf("the test plays the platform's part, and the controller only keeps such objects as children", tristate.Bool(standsIn)) {
		return false
	}
	c.RequireImpact("a controller that runs beside the test reconciles the kind, or writes its status", competes.And(tristate.Bool(found && writer.Tends())))
	return true
}
