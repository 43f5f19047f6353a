package model

import "slices"

// AddRivals makes controllers of other repositories count as writers in sight. It must be called before any question is asked.
// One whose package is in sight anyway is left out.
func (p *Package) AddRivals(rivals []*Controller) {
	if p.fact != nil {
		p.elsewhere = slices.DeleteFunc(slices.Clone(rivals), func(c *Controller) bool { return p.fact.has(c.Package) })
	}
}

// meetAcross reports whether one of two controllers is of another repository, and if so whether this package is where they meet.
// No package wires such a pair in, so they meet in that of the one which is at hand.
func (p *Package) meetAcross(a, b *Controller) (meet, across bool) {
	across = slices.Contains(p.elsewhere, a) || slices.Contains(p.elsewhere, b)
	return across && (slices.Contains(p.Controllers, a) || slices.Contains(p.Controllers, b)), across
}
