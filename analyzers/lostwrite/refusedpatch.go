package lostwrite

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// refusedPatch reports a strategic merge patch of a custom resource.
func refusedPatch(p *report.Pass) {
	for w := range p.Writes {
		if !w.IsStrategic() {
			continue
		}
		c := p.Claim("lostwrite/refused-patch", w)
		if i := slices.IndexFunc(w.Kinds, catalog.IsCustom); i >= 0 && w.Typed {
			c.Kind = w.Kinds[i]
		}
		if c.Require("the kind is a custom resource", tristate.Bool(catalog.IsCustom(c.Kind))) && c.At(w.At, w.KindKnownAt()) {
			c.Reportf("%s sends a strategic merge patch of the %s, which the server refuses for a custom resource, so the change is never stored; send a JSON merge patch, with a lock if it changes a list",
				c.Site().Name(), report.Noun(c.Kind))
		}
	}
}
