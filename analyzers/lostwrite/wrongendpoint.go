package lostwrite

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// wrongEndpoint reports a change that is sent only to an endpoint that does not store it.
func wrongEndpoint(p *report.Pass) {
	for w := range p.Writes {
		sendsOwnObject := w.IsSentAsIs() || w.Verb == catalog.Apply || w.Effect.Is(catalog.Mutates)
		if sendsOwnObject && w.Typed {
			for _, kind := range w.Kinds {
				misrouted(p, w, kind)
			}
		}
	}
}

// misrouted judges a write as one of the kinds that it may be.
func misrouted(p *report.Pass, w *model.Write, kind string) {
	toMain := w.Endpoint == catalog.Main
	c := p.Claim("lostwrite/wrong-endpoint", w)
	c.Kind = kind
	if !c.Require("the kind has a status subresource", tristate.Bool(!toMain).Or(hasStatus(p, w, kind))) ||
		!c.ExemptIf("the server refuses the write, which another check tells", tristate.Bool(payload.IsRefused(w.Write))) ||
		!c.ExemptIf("the object goes away, and its status with it", tristate.Bool(toMain).And(provenance.InDeletion(w.At))) {
		return
	}
	sendsCallers := w.IsCallers().IsYes() && !payload.IsComputed(w.Write)
	strays := payload.Misrouted(w.Write, kind)
	compared, only := payload.ForStatus(w.Write)
	if strays.Items == nil && only.IsYes() && kind == w.Kind {
		if c.Require("it is there to save the status", only) && c.At(w.At, compared) {
			sayDropped(c, w, field.Status)
		}
		return
	}
	for c, e := range report.Each(c, "a change goes only to this endpoint, which does not store it", strays) {
		hasNoOtherPurpose := e.Futile && (!sendsCallers || only.IsYes())
		if c.ExemptIf("the change only fills in defaults", payload.SeemsDefaulting(e.Change)) &&
			c.ExemptIf("the same code prepares a write to the other endpoint", payload.IsSentFromSameLine(w.Write, e.Change)) &&
			(hasNoOtherPurpose || isUnsaved(c, w, e.Change)) && c.At(w.At, e.At) {
			c.AddRelated(e.At, "the change is made here")
			sayDropped(c, w, e.Field)
		}
	}
}

// hasStatus answers whether the server keeps the status of a kind apart. A generated client has an UpdateStatus
// wherever the type has that field, whatever the CRD says.
func hasStatus(p *report.Pass, w *model.Write, kind string) tristate.Answer {
	switch {
	case catalog.StoresStatusWithSpec(kind):
		return tristate.Answer{}
	case !p.Model.HasStatus(kind) && w.Effect.Is(catalog.HasStatus):
		return tristate.Maybe(tristate.Gap{At: w.At.Pos(), Cause: tristate.Untraced, What: "the CRD of the " + report.Noun(kind)})
	}
	return tristate.Bool(p.Model.HasStatus(kind))
}

// isUnsaved states the excuses of a write that may have another purpose than the change which it drops.
func isUnsaved(c *report.Claim, w *model.Write, dropped provenance.Change) bool {
	return c.ExemptIf("the caller keeps the changes, and may send them", w.IsCallers().And(tristate.Bool(payload.LeavesChanges(w.Write)))) &&
		c.ExemptIf("the changed spec is input to other work of the pass", payload.IsScratch(w.Write, dropped)) &&
		c.ExemptIf("a write to the other endpoint follows", payload.OtherEndpointFollows(w.Write, dropped))
}

func sayDropped(c *report.Claim, w *model.Write, path field.Path) {
	c.SameAs(w.At, path)
	c.Sole()
	c.Subject = path.String()
	c.Reportf("%s of the %s is changed, but %s does not store that field and still succeeds, so the change is lost; send it with %s, which the role must allow",
		c.Subject, report.Noun(c.Kind), w.Name(), map[bool]string{true: "a status write", false: "a write of the main resource"}[w.Endpoint != catalog.Status && path.Under(field.Status)])
}
