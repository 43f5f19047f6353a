package lostwrite

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/fix"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// emptyPatch reports a patch that is measured from the wrong base.
func emptyPatch(p *report.Pass) {
	for w := range p.Writes {
		if payload.IsComputed(w.Write) {
			emptyDiff(p, w)
		}
		if w.Base() == nil || w.Object == nil {
			continue
		}
		for c, base := range report.Each(p.Claim("lostwrite/empty-patch", w), "the base hides a change", payload.CheckBase(w.Write)) {
			if base.Is == payload.HasChange && !isLeftOut(c, w, base.Change) || !c.At(w.At, w.Diff.At, base.Change.Place()) {
				continue
			}
			c.AddRelated(w.Diff.At, "the base is given here")
			c.AddRelated(base.Change.Place(), "the change is made here")
			c.SetFixLocation(w.Diff.At, field.Whole)
			c.Sole()
			if base.Is == payload.SameObject && p.Model.Owns(w.Diff.At.F) && payload.CopyCures(w.Write) {
				c.Fix = func() *analysis.SuggestedFix { return fix.CopyBase(p.Pass, w.Diff.At.Pos()) }
			}
			c.Reportf("the base for %s %s", c.What(), describe(base))
		}
	}
}

// emptyDiff reports a patch that is computed from two encodings of an object, both made after the change.
func emptyDiff(p *report.Pass, w *model.Write) {
	base, found := payload.EmptyDiff(w.Write)
	for c, e := range report.Each(p.Claim("lostwrite/empty-patch", w), "both of the encoded objects have a change", found) {
		if c.ExemptIf("the change only fills in defaults", payload.SeemsDefaulting(e.Change)) && c.At(w.At, base, e.At) {
			c.AddRelated(base, "the base is encoded here")
			c.AddRelated(e.At, "the change is made here")
			c.Sole()
			c.Reportf("the base for %s %s", c.What(), describe(payload.WrongBase{Is: payload.HasChange, Change: e.Change}))
		}
	}
}

// isLeftOut states the excuses for a change that the base has too.
func isLeftOut(c *report.Claim, w *model.Write, change provenance.Change) bool {
	return c.ExemptIf("the change only fills in defaults", payload.SeemsDefaulting(change)) &&
		c.ExemptIf("the patch has changes of its own, and the caller may send the others", w.IsCallers().And(tristate.Bool(payload.HasOwnChanges(w.Write))))
}

func describe(base payload.WrongBase) string {
	switch base.Is {
	case payload.SameObject:
		return "is the very object that is changed, so the patch is always empty; measure from a DeepCopy"
	case payload.OtherObject:
		return "is another object, so the patch holds the wrong fields; measure from a DeepCopy of this one"
	}
	return fmt.Sprintf("already has the change to %s, so the patch leaves it out; take a DeepCopy before the change", base.Change.Path)
}
