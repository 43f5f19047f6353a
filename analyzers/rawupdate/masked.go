package rawupdate

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/fix"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// maskedConflict reports a conflict that is flattened before the code that has to recognise it.
func maskedConflict(p *report.Pass) {
	for w := range p.Writes {
		if !w.Conflicts {
			continue
		}
		after := errorflow.OnConflict(w.Write)
		c := p.Claim("rawupdate/masked-conflict", w)
		if c.Finds("a conflict is flattened before code that has to recognise it", after.Hidden()) &&
			c.Require("the write is sent when nothing has failed", tristate.Bool(w.At.IsOnSuccessPath())) &&
			c.ExemptIf("another path recognises the conflict", after.Recognised()) &&
			c.ExemptIf("the test only chooses what to log", after.OnlyChoosesLog()) &&
			c.At(w.At, after.Masked, after.Before) {
			c.SetFixLocation(after.Masked, field.Whole)
			c.RequireImpact("no work queue gets the error and tries again", isRequeued(w).Not())
			c.AnyKind()
			c.Sole()
			if p.Model.Owns(after.Masked.F) {
				c.Fix = func() *analysis.SuggestedFix { return fix.WrapError(p.Pass, after.Masked.Pos()) }
			}
			c.Reportf("a conflict in %s %s", c.What(), howMasked(after))
		}
	}
}

func howMasked(after *errorflow.Fate) string {
	if after.IsUnmarked() {
		return fmt.Sprintf("is returned as it is, and %s repeats only a RetryableError; wrap the conflict in one", after.Before.Name())
	}
	cure := "%w"
	if after.IgnoresVerb() {
		cure = "that package's Wrap"
	}
	return fmt.Sprintf("is flattened by %s in %s, so %s cannot recognise it; wrap the error with %s, or return it as it is",
		after.Masked.Name(), after.Masked.Func(), after.Before.Name(), cure)
}
