package writefight

import (
	"fmt"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

const managerFight = "%s apply different fields to one %s as field manager %q, so each apply deletes the other's fields; apply all the fields at once, or use two manager names"

// fieldManager reports applies of different fields to one object under one manager name.
func fieldManager(p *report.Pass) {
	for w := range p.Writes {
		if w.Verb != catalog.Apply || w.Manager == "" || w.Object == nil {
			continue
		}
		const premise = "the same pass applies other fields to the object under that name"
		for c, first := range report.Each(p.Claim("writefight/field-manager", w), premise, payload.OtherApplies(w.Write)) {
			if c.At(w.At, first.At) {
				c.AddRelated(first.At, "the other apply is here")
				c.Reportf(managerFight, "two calls", report.Noun(w.Kind), w.Manager)
			}
		}
	}
	for _, group := range p.Model.Groups(managedObject) {
		pairs := p.Model.WorstPair(group, 1, func(pair model.Pair) int { return isPair(pair.First.Sends.DiffersFrom(pair.Second.Sends)) })
		const premise = "another controller applies other fields to the object under that name"
		for c, pair := range report.Each(groupClaim(p, "writefight/field-manager", group), premise, pairs) {
			if fight(p, c, pair, nil) {
				c.Reportf(managerFight, both(pair), report.Noun(c.Kind), pair.Second.Manager)
			}
		}
	}
}

// managedObject identifies an apply's manager and target, or is empty.
func managedObject(r *model.Request) string {
	if r.Verb != catalog.Apply || r.Manager == "" || r.Sends.Object == "" {
		return ""
	}
	return fmt.Sprint(r.Manager, " ", r.Sends.Object, " ", r.Status)
}
