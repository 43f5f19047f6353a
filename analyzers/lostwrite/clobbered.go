package lostwrite

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// clobbered reports a call that replaces an object while it holds changes that a later write is meant to send.
func clobbered(p *report.Pass) {
	for w := range p.Writes {
		if w.Effect.Is(catalog.Mutates) && w.Object != nil {
			setTooEarly(p, w)
		}
	}
	for _, t := range p.Model.Traces {
		if t.IsTest() {
			continue
		}
		for _, call := range payload.Refreshes(t.Graph) {
			c := p.Claim("lostwrite/clobbered", nil)
			c.About(call.At)
			for c, lost := range report.Each(c, "the object holds a change that a later write is meant to send", payload.Clobbers(call)) {
				c.Kind = lost.Later.Kind
				if c.ExemptIf("the change only fills in defaults", payload.SeemsDefaulting(lost.Change)) && c.At(call.At, lost.Change.At, lost.Later.At) {
					isLastStatus := tristate.Bool(lost.Change.Path.Under(field.Status)).And(provenance.InDeletionOf(call.At, c.Kind))
					c.CapSeverity(check.Note, "the object goes away, and its status with it", isLastStatus)
					c.Through(call.At.Pos())
					c.AddRelated(call.At, "the object is replaced here")
					c.AddRelated(lost.Change.At, "the change is made here")
					c.AddRelated(lost.Later.At, "this write was to send it")
					c.SameAs(call.At.Beside(lost.Change.At), field.Whole)
					c.Reportf("%s replaces the %s in memory with the server's version, so the unsaved change to %s is gone before %s can send it; make the change afterwards, or work on a copy",
						c.Site().Name(), report.Noun(c.Kind), lost.Change.Path, lost.Later.Name())
				}
			}
		}
	}
}

// setTooEarly reports a field that is set before CreateOrUpdate or CreateOrPatch, and so is only ever stored at creation.
func setTooEarly(p *report.Pass, w *model.Write) {
	const premise = "it reads over a field that follows another object, and its function does not set that again"
	for c, lost := range report.Each(p.Claim("lostwrite/clobbered", w), premise, payload.ReadOver(w.Write)) {
		c.CapSeverity(check.Warning, "the field is stored when the object is created", tristate.Bool(true))
		c.RequireImpact("the server lets the field change", tristate.Bool(!catalog.IsMadeOnce(w.Kind)))
		if c.At(w.At, lost.At) {
			c.AddRelated(lost.At, "the field is set here")
			c.Reportf("%s reads the live %s over its argument, so %s, which is set before the call, never reaches an object that exists; set it in the mutate function",
				c.Site().Name(), report.Noun(w.Kind), lost.Path)
		}
	}
}
