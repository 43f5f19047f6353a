package statuswrite

import (
	"fmt"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// brokenGuard reports a no-op check that cannot work.
func brokenGuard(p *report.Pass) {
	for w := range p.Writes {
		omitsEmpty := func(path field.Path) bool { return path.OmitsEmpty(p.Model.TypeOf(w.Kind)) }
		for c, f := range report.Each(p.Claim("statuswrite/broken-guard", w), "a check before it cannot work", noopcheck.FindBrokenChecks(w.Write, omitsEmpty)) {
			if !c.At(f.At, w.At, f.Change.Place(), f.Made) {
				continue
			}
			if f.Is == noopcheck.SameState {
				c.WaiveWrite()
			}
			c.AddRelated(f.At, "the check is here")
			c.AddRelated(f.Change.Place(), "the change is made here")
			c.AddRelated(f.Made, "the value is set here")
			c.CapSeverity(check.Warning, "only some inputs make the difference", tristate.Bool(slices.Contains(forSomeInputs, f.Is)))
			c.RequireImpact("no other check makes up for it", tristate.Bool(f.EffectOnWrite != noopcheck.Defers || f.Is == noopcheck.SameState))
			if w.Endpoint == catalog.Status && w.In.Controller != nil && (f.Is == noopcheck.Emptied || f.Is == noopcheck.Reshaped) {
				// The server stores nothing new, so this costs what a write with no check does.
				c.RequireImpact("the controller sees every change of the kind", w.Wakes(field.Whole))
			}
			if neverEqual(f) {
				c.AnyKind()
			}
			c.Sole()
			if f.Is == noopcheck.Skipped {
				c.Reportf("|| skips %s whenever an earlier step has changed the %s, so %s is written without that change; call each one, then combine the results",
					c.Site().Name(), report.Noun(w.Kind), report.Target(w))
			} else {
				c.Reportf("the check%s before %s of %s %s", c.By(f.At), w.Name(), report.Target(w), describe(f, w))
			}
		}
	}
}

// forSomeInputs lists the faults that lie idle until a value is empty, or has changed.
var forSomeInputs = []noopcheck.FaultKind{noopcheck.NeverSet, noopcheck.Undone, noopcheck.Emptied, noopcheck.Reshaped, noopcheck.OnlyAdded}

// repeated says what follows from a comparison that always finds a difference.
func repeated(w *model.Write) string {
	switch {
	case noopcheck.Recreates(w.Write) && catalog.RunsPods(w.Kind):
		return "the " + report.Noun(w.Kind) + " is deleted and created again on every pass, which can restart its workload"
	case noopcheck.Recreates(w.Write):
		return "the " + report.Noun(w.Kind) + " is deleted and created again on every pass"
	}
	return "the write is sent on every pass"
}

// outcome says what follows from a fault that keeps the sides apart.
func outcome(f noopcheck.Fault, w *model.Write) string {
	switch {
	case f.EffectOnWrite == noopcheck.Defers:
		return "only a later check holds the write back"
	case f.EffectOnWrite == noopcheck.HoldsBack && neverEqual(f):
		return "the write is never sent"
	}
	return repeated(w)
}

func neverEqual(f noopcheck.Fault) bool {
	return f.Is == noopcheck.MixedTypes || f.Is == noopcheck.OtherTypes
}

func describe(f noopcheck.Fault, w *model.Write) string {
	effect := outcome(f, w)
	switch f.Is {
	case noopcheck.MixedTypes:
		return "compares a pointer with a value, which are never equal, so " + effect + "; compare two values or two pointers"
	case noopcheck.OtherTypes:
		return "compares values of two types, which are never equal, so " + effect + "; compare values of one type"
	case noopcheck.NeverSet:
		return fmt.Sprintf("counts a difference in %s, which the write leaves as it was, so once that differs %s; set the field, or leave it out of the check", f.Field, effect)
	case noopcheck.OnlyAdded:
		return fmt.Sprintf("compares all of %s, to which the write only adds, so once that has any other entry %s; compare only the entries that you set", f.Field, effect)
	case noopcheck.Undone:
		return fmt.Sprintf("counts a difference in %s, which then gets its live value back, so once that differs %s; copy the live value before the check", f.Field, effect)
	case noopcheck.SelfMade:
		return fmt.Sprintf("compares with a record of %s, which the write itself changes, so %s; record only the desired state", f.Field, effect)
	case noopcheck.Emptied:
		cure := "use equality.Semantic.DeepEqual"
		if f.HasOptions {
			cure = "add cmpopts.EquateEmpty to the options"
		}
		return fmt.Sprintf("tells an empty %s from the nil that it is read back as, so while it is empty %s; %s", f.Field, effect, cure)
	case noopcheck.Reshaped:
		return fmt.Sprintf("compares the unexported fields of %s in %s, which are read back in another form, so %s; use equality.Semantic.DeepEqual", f.Form, f.Field, effect)
	case noopcheck.Pointers:
		return fmt.Sprintf("compares the pointers in %s with %s, which differ even when their values are equal, so it takes equal for changed; use equality.Semantic.DeepEqual", f.Field, f.Op)
	case noopcheck.SameState:
		return fmt.Sprintf("compares %s with a snapshot that has the change too, so the change is never written; take a DeepCopy before changing anything", f.Field)
	}
	return fmt.Sprintf("compares %s but then sets %s, so the difference never goes away; compare the field that is set", f.Field, f.Change.Path)
}
