package report

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

const (
	notRevisited = "no resync or standing requeue brings another pass soon"
	sentAgain    = "a later write of the pass sends the same status"
)

// StaysLost states the harm of an error that a path lets go: the change is wanted, and nothing soon makes up for it.
// Checks of several analyzers tell of such an error, and must agree on what it costs.
func (c *Claim) StaysLost(after *errorflow.Fate, end *errorflow.End) {
	w := c.write
	saved, _ := w.FailsToPhase(after)
	c.RequireImpact(notRevisited, w.IsRevisited(after).Not())
	c.CapSeverity(check.Note, "the failure moves the object to a phase that is saved", saved)
	if losesConflict := w.Conflicts && errorflow.OnConflict(w.Write).IsLost(); !losesConflict { // which is routine, and no outcome
		c.CapSeverity(check.Note, "the failure is recorded as the outcome of a step", after.RecordsOutcome(w.Write))
	}
	c.CapSeverity(check.Note, "it is not known what the caller would do with the error", w.In.IsTask())
	c.CapSeverity(check.Note, sentAgain, errorflow.IsSentAgain(w.Write))
	c.CapSeverity(check.Note, "the write only puts another failure on record", errorflow.TellsOfFailure(w.Write))
	c.CapSeverity(check.Note, "the code says that the write is best effort", c.isExcused(end.Site))
}

// GoesUnread states the harm of an error that nothing reads.
func (c *Claim) GoesUnread(d errorflow.Discard) {
	w := c.write
	if d.Blank || w.Endpoint == catalog.Main {
		c.CapSeverity(check.Note, "the code says that the write is best effort", c.isExcused(d.At))
	}
	if d.Blank {
		c.mayBeMeant(d)
	} else if d.Logged && w.Endpoint == catalog.Main {
		c.CapSeverity(check.Warning, "a callee has logged it", tristate.Bool(true))
		c.RequireImpact("a controller sends it", w.In.IsReconciler())
		c.RequireImpact(notRevisited, w.IsRevisited(errorflow.OnError(w.Write)).Not())
		c.IsMissed()
	}
	if w.IsIncidentalTo(d.At) {
		c.CapSeverity(check.Note, "the write lies deep in the call, and another caller gets its error", tristate.Bool(c.pass.Model.IsHeeded(w)))
	}
	c.CapSeverity(check.Note, "the pass fails in any case", d.BestEffort)
}

// mayBeMeant states what it takes for an error that is assigned to _ to be a fault all the same.
func (c *Claim) mayBeMeant(d errorflow.Discard) {
	w := c.write
	c.CapSeverity(check.Warning, "the error is assigned to _, as if on purpose", tristate.Bool(true))
	c.IsMissed()
	c.CapSeverity(check.Note, "a callee has logged it", tristate.Bool(d.Logged))
	c.CapSeverity(check.Note, "the write only follows another failure", tristate.Bool(!d.At.IsOnSuccessPath() && w.Modifies()))
	c.CapSeverity(check.Note, "the pass asks for another", tristate.Bool(w.IsInPass() && errorflow.OnError(w.Write).ReachesCaller()))
	c.CapSeverity(check.Note, sentAgain, errorflow.IsSentAgain(w.Write))
	c.CapSeverity(check.Note, "admission sends it on the side", tristate.Bool(w.In.Admits()))
}

// IsMissed states that something depends on the write.
func (c *Claim) IsMissed() {
	missed := tristate.Bool(!catalog.IsEvent(c.write.Kind))
	if c.write.Verb == catalog.Delete {
		missed = errorflow.HoldsBack(c.write.Write)
	}
	c.RequireImpact("the write is missed, as an Event is not, nor a Delete that holds nothing back", missed)
}

// isExcused answers whether the words around a call in this package say that its failure is put up with. It is only ever a guess.
func (c *Claim) isExcused(call valueflow.Point) tristate.Answer {
	if at := source.Excuse(c.pass.Fset, c.pass.files, call.Pos()); at.IsValid() {
		return tristate.Guess(at, "these words say that a failure is put up with")
	}
	return tristate.Answer{}
}
