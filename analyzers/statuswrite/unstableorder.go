package statuswrite

import (
	"fmt"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/nondeterminism"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// unstableOrder reports an order that differs from pass to pass and reaches a written object or its guard.
func unstableOrder(p *report.Pass) {
	firstKept := map[[2]string]nondeterminism.Unordered{}
	for w := range p.Writes {
		if w.Verb == catalog.Delete && !noopcheck.Recreates(w.Write) {
			continue
		}
		c := p.Claim("statuswrite/unstable-order", w)
		repeater, repeats := w.Repeats()
		if !c.Require("its code runs again and again", repeats) {
			continue
		}
		for c, u := range report.Each(c, "an order that varies reaches the object or its guard in steady state", nondeterminism.Orders(w.Write)) {
			if !c.At(w.SentAt(u.Stored), repeater) {
				continue
			}
			c.Source(u.At, "the order comes from here")
			c.AddRelated(u.Kept, "it is kept here")
			c.AddRelated(u.Stored, "and stored here")
			c.SetFixLocation(p.Model.Inside(u.Kept), field.Whole)
			if u.Stored.IsValid() && !p.Model.Owns(u.Stored.F) && !p.Model.Owns(u.Kept.F) {
				c.SameAs(u.Kept, field.Whole) // all callers share that package's fault
			}
			// All that one function gathers for one field is one fault, with several sources.
			if key := [2]string{u.Kept.Func(), w.Kind + string(u.List)}; u.List != field.Whole && p.Model.Owns(u.Kept.F) {
				if firstKept[key].Disorder == nil {
					firstKept[key] = u
				}
				c.SameAs(firstKept[key].Kept, field.Whole)
			}
			c.AnyKind()
			what := "the check before " + w.Name() + " of the " + report.Noun(w.Kind)
			if u.List != field.Whole {
				c.Subject = u.List.String()
				what = c.Subject + " of the " + report.Noun(w.Kind)
			}
			c.RequireImpact("the order is known to vary", tristate.Bool(!u.Assumed && (u.Sort == nil || !u.Sort.Assumed)))
			if u.InError {
				c.RequireImpact("the text of the error wakes the controller, which fails again", w.Wakes(u.List))
			}
			if u.Encoder != nil {
				c.Reportf("%s follows the order in which %s writes the keys of a map, which differs between reconciles, so %s; sort the keys, as encoding/json/v2 does with Deterministic(true)",
					what, u.At.Name(), reordered(w, u))
				continue
			}
			if u.Sort == nil {
				c.Reportf("%s follows %s, which %s from pass to pass, so %s; sort what %s builds", what, u.Cause, differs(u.Disorder), reordered(w, u), u.Kept.Func())
				continue
			}
			c.AddRelated(u.Sort.At, "this sort leaves ties")
			c.Reportf("%s follows %s among items that the sort by %s leaves tied, so %s; sort by namespace and name as well", what, u.Cause, u.Sort.By(), reordered(w, u))
		}
	}
}

func differs(d *provenance.Disorder) string {
	if d.Assumed {
		return "may differ"
	}
	return "differs"
}

// reordered says what a new order leads to.
func reordered(w *model.Write, u nondeterminism.Unordered) string {
	switch w.Verb {
	case catalog.Create:
		return fmt.Sprintf("the %s that exists is taken for another, and one more is created", report.Noun(w.Kind))
	case catalog.Delete:
		return fmt.Sprintf("an unchanged %s is deleted and created again", report.Noun(w.Kind))
	}
	if u.InGuard {
		return "an unchanged object is written again"
	}
	return "an unchanged object is written again and wakes its watchers"
}
