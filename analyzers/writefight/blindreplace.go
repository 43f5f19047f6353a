package writefight

import (
	"cmp"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// blindReplace reports a write that replaces what others have put on a live object.
func blindReplace(p *report.Pass) {
	for w := range p.Writes {
		if !w.Rewrites() && !payload.IsComputed(w.Write) || w.Endpoint == catalog.Status {
			continue
		}
		if w.In.Controller != nil {
			replacedReplicas(p, w)
		}
		switch {
		case w.Verb == catalog.Apply || w.Effect.Is(catalog.Merges):
		case payload.IsReplacement(w.Write):
			replacedWhole(p, w)
		default:
			replacedFields(p, w)
		}
	}
}

// mayLoop states what keeps a replacement from being answered again and again.
func mayLoop(c *report.Claim, w *model.Write) {
	c.CapSeverity(check.Note, "a command or a start-up step sends it once", tristate.Bool(w.In.RunsOnce()))
	if stamped := payload.IsStamped(w.Write); stamped.IsYes() && payload.IsOwnChild(w.Write) {
		c.CapSeverity(check.Note, "it replaces its own child, and only when its own stamp differs", stamped)
	}
}

// isAnswered states the harm of erasing a field: someone puts it back, and the write is then sent again.
// It returns the name of the controller that does, if that is known.
func isAnswered(p *report.Pass, c *report.Claim, w *model.Write, path field.Path, byPlatform bool) (rival string) {
	guard := payload.CheckOf(w.Write, path)
	c.RequireImpact("the write is sent again once that is put back", tristate.Bool(guard != payload.ChecksOthers))
	if byPlatform {
		return ""
	}
	rival, hasRival := p.Model.FieldRival(w, path)
	_, repeats := w.Repeats()
	c.RequireImpact("a controller or a timer sends it", repeats)
	isLikely := catalog.IsAnnotatedByOthers(c.Kind) || guard == payload.ChecksAll && w.Wakes(path).IsYes()
	c.RequireImpact("another controller writes the field, others commonly do on this kind, or a change to it wakes a check that compares it",
		hasRival.Or(w.AssumeWriterIf(isLikely)).Or(tristate.Bool(p.Settings.IsShared(c.Kind))))
	c.CapSeverity(check.Note, "the check before the write overlooks what others add", tristate.Bool(guard == payload.ChecksOwn))
	return rival
}

func replacedFields(p *report.Pass, w *model.Write) {
	const premise = "it replaces a field of a fetched object that others write too"
	for c, e := range report.Each(p.Claim("writefight/blind-replace", w), premise, payload.Of(w.Write).ReplacingShared()) {
		c.Kind = cmp.Or(w.Kind, e.Loc.Object.Kind)
		if !c.ExemptIf("the new value takes account of the live one", e.KeepsLive()) || !c.At(e.At, w.At) {
			continue
		}
		rivals := e.Rival().Items
		if e.Field == field.Labels && rivals == nil && !sharesLabels(p, c, w) {
			continue
		}
		lost := "what " + report.Rival(isAnswered(p, c, w, e.Field, rivals != nil)) + " added"
		if rivals != nil {
			lost = rivals[0].String()
			isRestored := rivals[0].By == catalog.ByAPIServer && field.Path(rivals[0].Path) != e.Field
			c.CapSeverity(check.Note, "the server keeps its value, so the write changes nothing", tristate.Bool(isRestored))
		}
		mayLoop(c, w)
		c.AddRelated(e.At, "the field is replaced here")
		c.AddRelatedPos(e.DesiredAt().Pos(), "the desired object is made here")
		c.Subject = e.Field.String()
		if c.Level() > check.Note {
			c.Sole()
		}
		c.Reportf("%s of the live %s is replaced whole, so %s is erased, and may be put back again and again; set and remove only what is yours in the live value", c.Subject, report.Noun(c.Kind), lost)
	}
}

// sharesLabels states what makes a replacement of labels worth a note. Most objects have only those of their author.
func sharesLabels(p *report.Pass, c *report.Claim, w *model.Write) bool {
	_, hasRival := p.Model.FieldRival(w, field.Labels)
	c.RequireImpact("the field is more than labels, or the platform adds some", tristate.Answer{})
	return c.Require("the object is not its own child, or someone else labels it",
		hasRival.Or(tristate.Bool(p.Settings.IsShared(c.Kind) || !payload.IsOwnChild(w.Write))))
}

func replacedWhole(p *report.Pass, w *model.Write) {
	const premise = "it leaves behind what others have put on the live object"
	for c, r := range report.Each(p.Claim("writefight/blind-replace", w), premise, payload.ReplacesLive(w.Write)) {
		if !c.At(w.At, r.Read, r.Made) {
			continue
		}
		rival := ""
		if r.Versioned {
			rival = isAnswered(p, c, w, field.Annotations, r.Rival != nil)
		} else {
			guard := payload.CheckOf(w.Write, field.Path(r.Rival.Path))
			c.RequireImpact("the write is sent again once that is put back", tristate.Bool(guard.SeesField()).Or(tristate.Bool(guard == payload.NoCheck).And(w.IsWatched())))
		}
		lost := "the annotations and finalizers that " + report.Rival(rival) + " added are"
		if r.Rival != nil {
			lost = r.Rival.String() + " is"
		}
		mayLoop(c, w)
		c.AddRelated(r.Read, "the live object is read here")
		c.AddRelated(r.Made, "the object that takes its place comes from here")
		c.AddRelatedPos(payload.Of(w.Write).History.MadeAt().Pos(), "the desired object is made here")
		c.Sole()
		c.Reportf("%s replaces the live %s with one built from scratch, so %s erased; change the live object instead, or apply if the role has the patch verb",
			c.Site().Name(), report.Noun(w.Kind), lost)
	}
}

func replacedReplicas(p *report.Pass, w *model.Write) {
	const premise = "it sets the replicas of an object for which the pass writes an autoscaler"
	for c, e := range report.Each(p.Claim("writefight/blind-replace", w), premise, payload.Autoscaled(w.Write)) {
		if c.At(e.At, w.At, e.Autoscaler.At) {
			c.AddRelated(e.At, "the replicas are set here")
			c.AddRelated(e.Autoscaler.At, "the autoscaler is written here")
			mayLoop(c, w)
			c.Subject = "Spec.Replicas"
			c.Reportf("%s of the %s is set although an autoscaler targets it, so each undoes the other's number; leave the replicas alone once the object exists",
				c.Subject, report.Noun(w.Kind))
		}
	}
}
