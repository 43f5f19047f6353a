package runaway

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/loops"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// duplicateCreate reports a create under a new name each time that nothing but a cache keeps from being repeated.
func duplicateCreate(p *report.Pass) {
	for w := range p.Writes {
		if w.Verb != catalog.Create || w.Object == nil || w.Endpoint != catalog.Main {
			continue
		}
		c := p.Claim("runaway/duplicate-create", w)
		if c.Require("a controller sends it", w.In.IsReconciler()) &&
			c.ExemptIf("objects of the kind are meant to be made anew each time", tristate.Bool(catalog.IsTransient(w.Kind))) &&
			c.Require("the name differs on each call", provenance.FreshName(w.Write)) &&
			c.ExemptIf("more than a cache keeps it from being repeated", w.IsProtected()) &&
			c.UnlessReadYourWrites(w.CanBeAwaited()) &&
			c.At(w.At, w.In.Start()) {
			c.RequireImpact("nothing deletes the surplus", w.IsPruned().Not())
			remedy := "derive the name from the owner, and accept AlreadyExists"
			if loops.IsOneOfMany(w.Write) {
				remedy = "keep expectations of what was created, or count with a live read or a read-your-writes cache"
			}
			c.Reportf("%s uses a generated or random name, and at most a cached read guards it, so a pass that runs before the cache has caught up makes another; %s",
				c.What(), remedy)
		}
	}
}
