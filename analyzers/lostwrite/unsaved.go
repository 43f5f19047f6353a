package lostwrite

import (
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// unsaved reports a change to a fetched object that no write follows, in a reconciler that does write such changes elsewhere.
func unsaved(p *report.Pass) {
	for _, t := range p.Model.Traces {
		if !t.IsTest() {
			notSetBack(p, t)
			lostInValue(p, t)
		}
		if t.Controller == nil {
			continue
		}
		for _, change := range payload.Changes(t.Graph) {
			leftBehind(p, t, change)
			c := p.Claim("lostwrite/unsaved", nil)
			c.Kind = change.Loc.Object.Kind
			c.About(change.At)
			for c, w := range report.Each(c, "no write sends this change, though one of the same object should", payload.Unsaved(change)) {
				parting := payload.Parting(change, w)
				if c.ExemptIf("the change only fills in defaults", payload.SeemsDefaulting(change)) &&
					c.ExemptIf("a caller keeps the change, and may send it", t.LeavesToCaller(change)) && c.At(parting, t.Start()) {
					c.Subject = change.Path.String()
					c.AddRelated(change.At, "the change is made here")
					c.AddRelatedPos(w.At.Pos(), "this write does not send it")
					c.SameAs(c.Site().BlockEnd(), field.Spec) // one write saves all the changes in a block
					c.Reportf("%s of the %s is changed in memory%s, but no write sends it from here on, so the change is lost; write the changed object before returning, or defer the write",
						c.Subject, report.Noun(w.Kind), c.By(change.At))
				}
			}
		}
	}
}

// leftBehind reports a change to the status of an object in hand, where the write sends one that is read anew.
func leftBehind(p *report.Pass, t *model.Trace, change provenance.Change) {
	c := p.Claim("lostwrite/unsaved", nil)
	c.Kind = change.Loc.Object.Kind
	c.About(change.At)
	for c, w := range report.Each(c, "the status is written from a fresh read that is not given this field", payload.LeftBehind(change)) {
		if c.ExemptIf("the change only fills in defaults", payload.SeemsDefaulting(change)) && c.At(change.At, t.Start()) {
			c.Subject = change.Path.String()
			c.CapSeverity(check.Warning, "the field may be meant for this pass alone", tristate.Bool(true))
			c.AddRelatedPos(w.At.Pos(), "this write does not send it")
			c.Reportf("%s is set on the %s in hand, but %s sends one that is read anew and is not given that field, so the change is lost; copy the field to the object that is written",
				c.Subject, report.Noun(w.Kind), w.Name())
		}
	}
}

// notSetBack reports a change to what an Unstructured's getter returns, made as if that were the object's own.
func notSetBack(p *report.Pass, t *model.Trace) {
	for _, copied := range t.Rebuilt {
		c := p.Claim("lostwrite/unsaved", nil)
		c.About(copied.At)
		for c, lost := range report.Each(c, "the copy is changed, and the object is written without it", payload.LostInCopy(copied)) {
			if c.Kind = lost.Write.Kind; c.At(lost.At, copied.At, lost.Write.At) {
				c.Subject = lost.Path.String()
				c.AddRelated(copied.At, "this returns a copy")
				c.AddRelated(lost.Write.At, "this write does not send the change")
				c.Reportf("Get%s of an Unstructured returns a copy, so this change is not in what %s sends; hand the changed copy to Set%[1]s", c.Subject, lost.Write.Name())
			}
		}
	}
}

// lostInValue reports a change to a struct that was copied by value from an object, made as if that were the object's own.
func lostInValue(p *report.Pass, t *model.Trace) {
	for _, change := range payload.ValueChanges(t.Graph) {
		c := p.Claim("lostwrite/unsaved", nil)
		c.About(change.At)
		for c, w := range report.Each(c, "the object that it was copied from is written without it", payload.LostInValue(change)) {
			if c.Kind = w.Kind; c.At(change.At, w.At) {
				c.Subject = change.Path.String()
				c.AddRelated(w.At, "this write does not send the change")
				c.Reportf("%s is set in a struct that was copied by value from the %s, and that nothing reads, so the change is not in what %s sends; change it through a pointer or an index",
					c.Subject, report.Noun(change.From.Object.Kind), w.Name())
			}
		}
	}
}
