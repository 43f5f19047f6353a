package runaway

import "github.com/conflictlint/conflictlint/internal/lint/report"

// ownedMutation reports an admission mutator that changes a workload's spec whoever controls it.
func ownedMutation(p *report.Pass) {
	for _, t := range p.Model.Traces {
		if !t.Admits() {
			continue
		}
		change := t.WorkloadChange()
		if change == nil {
			continue
		}
		c := p.Claim("runaway/owned-mutation", nil)
		c.Kind = change.Loc.Object.Kind
		if c.At(change.At, t.Start()) && c.ExemptIf("the mutator looks at the object's owner", t.LooksAtOwner()) {
			c.Subject = change.Loc.Path.String()
			c.AddRelated(change.At, "the change is made here")
			c.AddRelated(t.Start(), "admission starts here")
			c.Reportf("admission changes %s of a %s without looking at its controller, so a parent that compares it with its own template keeps replacing or reverting it; skip objects that have a controller owner",
				c.Subject, report.Noun(c.Kind))
		}
	}
}
