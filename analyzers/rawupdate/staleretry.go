package rawupdate

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// staleRetry reports a retry that resends the resourceVersion that has just been refused.
func staleRetry(p *report.Pass) {
	for w := range p.Model.WritesAndTests {
		isUnderTest := w.In.IsTest() && w.TestSite() != w.At
		if !w.Conflicts || w.Verb == catalog.Ensure || w.Fake || isUnderTest {
			continue
		}
		retry, retried := errorflow.OnConflict(w.Write).Retry()
		c := p.Claim("rawupdate/stale-retry", w)
		if c.Require("a conflict is tried again", retried) &&
			c.Require("each attempt sends the same resourceVersion", resourceversion.ResendsStaleObject(w.Write, retry)) &&
			c.At(w.At, retry.At) {
			c.Sole()
			c.Reportf("%s is retried with the resourceVersion from before the retry, so after one conflict no attempt stores the change; read the object again inside the retry", c.What())
		}
	}
}
