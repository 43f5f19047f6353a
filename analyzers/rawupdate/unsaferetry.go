package rawupdate

import (
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// unsafeRetry reports a retry that reads again, and whose later attempts still send the wrong thing.
func unsafeRetry(p *report.Pass) {
	for w := range p.Writes {
		if !w.Conflicts || !w.IsSentAsIs() {
			continue
		}
		if retry, retried := errorflow.OnConflict(w.Write).Retry(); retried.IsYes() {
			grownValue(p, w, retry)
			replayedValue(p, w, retry)
		}
	}
}

func grownValue(p *report.Pass, w *model.Write, retry *errorflow.End) {
	for c, at := range report.Each(p.Claim("rawupdate/unsafe-retry", w), "each attempt adds to a value that outlives it", resourceversion.Grown(w.Write, retry)) {
		if c.At(w.At, retry.At, at) {
			c.SetFixLocation(at, field.Whole)
			c.AddRelated(retry.At, "this repeats it")
			c.Reportf("each attempt at %s adds to a value that outlives it, so after a conflict the addition is sent twice; build the value anew inside the attempt", c.What())
		}
	}
}

func replayedValue(p *report.Pass, w *model.Write, retry *errorflow.End) {
	for c, r := range report.Each(p.Claim("rawupdate/unsafe-retry", w), "it sends what it has from a read before the retry", resourceversion.Replayed(w.Write, retry)) {
		// Only a whole pass shows which fields the code never sets.
		if r.Foreign.IsYes() && !c.Require("a controller sends it", w.In.IsReconciler()) || !c.At(w.At, retry.At, r.At, r.Old) {
			continue
		}
		rival, hasRival := p.Model.FieldRival(w, r.Path)
		if r.Path.Under(field.Status) && !r.Counts {
			c.RequireImpact("someone else writes that part of the status", hasRival.Or(r.Foreign).Or(tristate.Bool(p.Settings.IsShared(w.Kind))))
		}
		what := "the whole object"
		if r.Path != field.Whole {
			what = r.Path.String()
		}
		c.SetFixLocation(r.At, r.Path)
		c.AddRelated(r.Old, "the old value comes from here, outside the retry")
		c.Reportf("%s sends a new resourceVersion, but takes %s from a read before the retry, so it erases what %s changed there since; make the change to what the attempt has read",
			c.What(), what, report.Rival(rival))
	}
}
