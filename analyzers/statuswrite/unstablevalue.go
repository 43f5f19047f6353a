package statuswrite

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/nondeterminism"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// unstableValue reports a value that is new on every pass, in an object whose change starts another pass.
func unstableValue(p *report.Pass) {
	for w := range p.Writes {
		if !w.Rewrites() && !payload.IsComputed(w.Write) {
			continue
		}
		c := p.Claim("statuswrite/unstable-value", w)
		if !c.Require("a controller sends it", w.In.IsReconciler()) || !c.Require("the pass sends it itself", tristate.Bool(w.IsInPass())) {
			continue
		}
		restarts := func(path field.Path) bool { return catalog.RestartsPods(w.Kind, string(path)) }
		if !c.Require("the controller watches the kind, or it runs pods", w.IsWatched().Or(tristate.Bool(restarts(catalog.PodTemplate)))) {
			continue
		}
		holdsTemplate := func(path field.Path) bool {
			return field.Path(catalog.PodTemplate).Under(path) && restarts(catalog.PodTemplate)
		}
		matters := func(path field.Path) bool { return w.Watch().Passes(path) || restarts(path) || holdsTemplate(path) }
		for c, u := range report.Each(c, "a field that wakes the controller or restarts pods gets a new value on every pass", nondeterminism.Values(w.Write, matters)) {
			wakes := w.Watch().Passes(u.Path) && (!w.Watch().Assumed || !restarts(u.Path))
			if !c.Require("that field is known", tristate.Bool(w.Watch() != nil && wakes || restarts(u.Path))) || !c.At(w.SentAt(u.Stored), w.In.Start()) {
				continue
			}
			noun, when, effect := "watched "+report.Noun(w.Kind), "on every pass", "each write wakes the controller for another, without end"
			switch {
			case !wakes && restarts(u.Path):
				noun, effect = report.Noun(w.Kind), "each pass restarts its pods"
			case u.Coarse:
				effect = "passes in different seconds each write it and wake the controller again"
			}
			if u.Failing {
				when = "on every pass while a step keeps failing"
			}
			c.CapSeverity(check.Warning, "it takes a failure that lasts", tristate.Bool(u.Failing))
			c.CapSeverity(check.Warning, "it does not wake the controller", tristate.Bool(!wakes && restarts(u.Path)))
			c.Require("no guard holds it back", u.Steady)
			c.CapSeverity(check.Warning, "the value changes only once a second", tristate.Bool(u.Coarse))
			if !restarts(u.Path) {
				c.RequireImpact("a change to the field triggers the controller", w.Wakes(u.Path))
			}
			c.AddRelated(u.Source, "the value comes from here")
			c.AddRelated(u.Stored, "it is put in the object here")
			c.SetFixLocation(u.Stored, u.Path)
			c.Subject = u.Path.String()
			c.Reportf("%s of the %s gets %s %s, so %s; %s", c.Subject, noun, u.What, when, effect, cure(u))
		}
	}
}

func cure(u nondeterminism.Unstable) string {
	if u.Random {
		return "make it once, and keep the live value after that"
	}
	return "set it only when something else has changed"
}
