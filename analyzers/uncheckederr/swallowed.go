package uncheckederr

import (
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// swallowed reports a write's error that a reconciler looks at and then reports success all the same.
func swallowed(p *report.Pass) {
	for w := range p.Writes {
		after := errorflow.OnError(w.Write)
		end, lost := after.Lost()
		c := p.Claim("uncheckederr/swallowed", w)
		if !c.Require("a controller sends it", w.In.IsReconciler()) || !c.Require("the pass sends it itself", tristate.Bool(w.IsInPass())) {
			continue
		}
		if lost.IsNo() {
			c.Require("a failure leads to no other try", lost)
			continue
		}
		c.IsMissed()
		_, wakes := w.FailsToPhase(after)
		if c.Finds("a failure leads to no other try", lost) &&
			c.Require("the error is looked at, and the pass then reports success", tristate.Bool(end.Kind == errorflow.Dropped && end.Read && !after.Unread.IsValid())) &&
			c.ExemptIf("another pass is asked for", after.SeemsRequeued()) &&
			c.ExemptIf("the failure sets a phase, whose saving brings another pass", wakes) &&
			c.ExemptIf("its failure does not matter", errorflow.Superseded(w.Write)) &&
			c.At(end.Site, w.In.Start()) {
			c.CapSeverity(check.Note, "another package lets the error go, and no caller here can see it", tristate.Bool(!p.Model.Owns(end.Site.F)))
			c.StaysLost(after, end)
			c.CapSeverity(check.Note, "the write has been retried for every error", tristate.Shown(end.GivenUp.Pos(), "this has tried it again").And(tristate.Bool(!end.Shadows())))
			c.AddRelated(end.At, "the reconciler reports success here")
			c.AnyKind()
			c.Reportf("%s %s %s, and the pass reports success, so %s causes no requeue; return the error %s%s",
				whichError(w, end), end.Site.Name(), whereTo(end)+c.By(end.Site), failure(w, end.Site), whenToReturn(w), unlessRoutine(w, end.Site))
		}
	}
}

func whichError(w *model.Write, end *errorflow.End) string {
	if w.Conflicts && !end.GivenUp.IsValid() && !errorflow.OnConflict(w.Write).IsLost() {
		return "an error other than a conflict from"
	}
	return "the error of"
}

func whereTo(end *errorflow.End) string {
	switch {
	case end.Logged:
		return "is only logged or recorded"
	case end.Shadows():
		return "stays in a variable that shadows the one returned"
	}
	return "is not what the function goes on to return"
}

func whenToReturn(w *model.Write) string {
	if errorflow.PrecedesRelease(w.Write) {
		return "before the finalizer is removed"
	}
	return "at the end of the pass"
}
