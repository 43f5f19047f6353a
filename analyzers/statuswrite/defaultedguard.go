package statuswrite

import (
	"fmt"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// defaultedGuard reports a comparison of a live object with a desired one that the server does not store as it is.
func defaultedGuard(p *report.Pass) {
	for w := range p.Writes {
		if !noopcheck.Updates(w.Write) {
			continue
		}
		const premise = "the live object is compared with one that lacks what the server adds"
		for c, m := range report.Each(p.Claim("statuswrite/defaulted-guard", w), premise, noopcheck.FindDefaultingMismatches(w.Write)) {
			c.Kind = m.Kind
			if !c.ExemptIf("the object has just been found missing", convergence.OnlyCreates(w.Write)) || !c.At(m.At, w.At, m.Desired) {
				continue
			}
			c.AddRelated(m.At, "the comparison is here")
			if m.Is == noopcheck.Untyped || m.Is == noopcheck.WriteOnly {
				c.AddRelated(m.Desired, "the desired state is built here")
			} else {
				c.AddRelated(m.Desired, "the desired state is built here, without %s", m.Field)
			}
			if w.Verb == catalog.Ensure && m.Desired.IsValid() {
				c.SameAs(m.Desired, field.Whole) // which several calls may share
			}
			c.Sole()
			cost := w.Name() + " sends a request on every pass"
			if noopcheck.Recreates(w.Write) {
				cost = repeated(w)
			}
			if latched := m.IsLatched(); latched.IsYes() {
				c.CapSeverity(check.Note, "only a first pass comes to the comparison", latched)
				cost = "it never holds " + w.Name() + " back"
			}
			fault, cure := mismatch(m)
			c.Reportf("the live %s is compared with a desired one that %s, so they always differ and %s; %s", report.Noun(m.Kind), fault, cost, cure)
		}
	}
}

func mismatch(m noopcheck.Mismatch) (fault, cure string) {
	const own = "compare only the fields that you set"
	switch m.Is {
	case noopcheck.ServerSet:
		return fmt.Sprintf("lacks %s, which only the server sets", m.Field), own
	case noopcheck.Untyped:
		return "has apiVersion and kind, which a typed read leaves empty", "leave TypeMeta unset, or copy it to the live object first"
	case noopcheck.WriteOnly:
		return fmt.Sprintf("has %s, which is never read back", m.Field), "set Data instead"
	case noopcheck.Injected:
		name := m.Field.String()
		if m.Added.Key != "" {
			name += "[" + m.Added.Key + "]"
		}
		return fmt.Sprintf("lacks %s, which %s adds", name, m.Added.By), "carry it over from the live object first, or " + own
	}
	fault = fmt.Sprintf("lacks the server's default for %s", m.Field)
	if m.Since != 0 {
		fault += fmt.Sprintf(" (from Kubernetes 1.%d)", m.Since)
	}
	return fault, "set the defaults, or " + own
}
