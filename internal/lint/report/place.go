package report

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// At ties the claim to a point, or else to the call that leads out of this package to it. That site names the finding
// in a baseline, and is the line to change unless Mend gives another. If the point and the evidence all lie within
// one call into another package, the claim is refuted if that is third-party code, or if an import has proved the defect.
func (c *Claim) At(at valueflow.Point, evidence ...valueflow.Point) bool {
	site := c.pass.Model.Inside(at)
	common := valueflow.Common(append(evidence, at)...)
	seer := common
	for seer.Parent != nil && slices.ContainsFunc(append(evidence, at), seer.IsBlindTo) {
		seer = seer.Parent
	}
	if !site.IsValid() || site.F.Depth < seer.Depth {
		if !site.IsValid() || !c.pass.Model.IsOwnCode(seer) {
			c.delegate(at, "the defect lies wholly in third-party code")
			return false
		}
		c.importedAt = at
	}
	c.place(site)
	c.requireExecution(append(evidence, at)...)
	c.at, c.cause, c.wholePass = at.Pos(), causeAt(at.Pos(), c.Kind, ""), passOf(evidence)
	if c.write == nil {
		c.fault = at
	}
	if common.Parent != nil || len(evidence) > 0 && evidence[0] != common.Start() {
		c.AddRelated(at.In(common), "this call leads to it")
	}
	return true
}

func (c *Claim) place(site valueflow.Point) {
	if !site.IsValid() {
		return
	}
	c.site, c.anchor, c.pos, c.fn, c.Subject = site, site.Pos(), site.Pos(), site.Func(), site.Name()
	if c.write == nil {
		return
	}
	c.fault, c.cause = c.write.At, causeAt(c.write.At.Pos(), c.Kind, "")
	for q := range c.write.At.Stack {
		if q.F.Depth >= site.F.Depth {
			c.via = append(c.via, q.Pos())
		}
	}
}

// AtPlace is like At for a claim that no one trace shows. A directive at any of via silences it.
func (c *Claim) AtPlace(pos source.Pos, fn string, calls []model.Call, via ...source.Pos) bool {
	c.anchor, c.pos, c.fn, c.calls, c.via, c.cause = pos, pos, fn, calls, via, causeAt(pos, c.Kind, "")
	return pos.IsValid()
}

// About says which code a claim with no write is about, before it is known to hold. A gap of the claim stands there.
func (c *Claim) About(at valueflow.Point) {
	c.place(c.pass.Model.Inside(at))
	c.fault = at
}

// AboutPlace is like About for a write that no trace here shows.
func (c *Claim) AboutPlace(pos source.Pos) {
	if c.pass.focus != nil {
		c.about = append(c.about, pos)
	}
}

// Through adds places at which a directive silences the finding.
func (c *Claim) Through(places ...source.Pos) { c.via = append(c.via, places...) }

// SetFixLocation names the line to change, at which the finding then stands, and the field, if each has a fault of its own there.
func (c *Claim) SetFixLocation(at valueflow.Point, path field.Path) {
	line := c.pass.Model.Inside(at)
	if !line.IsValid() || line.F.Fn.Test != c.site.F.Fn.Test {
		c.cause.Path = path
		return
	}
	c.SameAs(at, path)
	c.pos, c.fault = line.Pos(), at
}

// SameAs makes the claim one finding with all others that name the same point and field, wherever they stand.
func (c *Claim) SameAs(at valueflow.Point, path field.Path) {
	c.cause = causeAt(at.Pos(), c.Kind, path.Plain())
}

// AnyKind says that one change mends the fault for all the kinds that come this way.
func (c *Claim) AnyKind() { c.cause.Kind = "" }

// Sole marks the claim as one of several that an analyzer's checks may make of the same write. Only those of the
// first check that is switched on are reported.
func (c *Claim) Sole() { c.sole = c.pass.Model.Inside(c.write.At).Pos() }

// SoleAt is like Sole for a claim with no write of its own.
func (c *Claim) SoleAt(site source.Pos) { c.sole = site }

// Site returns the point that the claim's message is about: the one that At has tied it to or, if the defect lies wholly
// in an import, the one that was passed to At.
func (c *Claim) Site() valueflow.Point {
	if c.importedAt.IsValid() {
		return c.importedAt
	}
	return c.site
}

// evidence returns the other places of the finding, each once. There is always one.
func (c *Claim) evidence() []Related {
	all := slices.Clone(c.related)
	if c.write != nil {
		all = slices.Insert(all, 0, Related{c.write.At.Pos(), "the write is here"})
	}
	all = otherPlaces(append(all, Related{c.anchor, "this call leads to it"}), c.pos)
	if len(all) > 0 {
		return all
	}
	all = otherPlaces(c.background(), c.pos)
	return all[:min(len(all), 1)]
}

// background returns places that set the scene for a finding that shows in one line, the most telling first.
func (c *Claim) background() (places []Related) {
	const starts = "the way to it starts in "
	if c.write != nil {
		if read := provenance.ComputeHistory(c.write.Write).Origins; len(read) > 0 {
			places = append(places, Related{read[0].At.Pos(), "the object comes from here"})
		}
	}
	if c.fault.IsValid() {
		root := c.fault.F.Graph.Root
		return append(places, Related{root.Start().Pos(), starts + root.Fn.Name}, Related{root.Fn.Pos, starts + root.Fn.Name})
	}
	for _, call := range c.calls {
		places = append(places, Related{call.Pos, "the way to it leads through " + call.Func})
	}
	return places
}

// otherPlaces keeps the first of the places at each position, other than that of the finding.
func otherPlaces(places []Related, own source.Pos) []Related {
	seen := map[source.Pos]bool{{}: true, own: true}
	return slices.DeleteFunc(places, func(r Related) bool {
		known := seen[r.Pos]
		seen[r.Pos] = true
		return known
	})
}

// chain returns the calls that lead to the fault.
func (c *Claim) chain() []model.Call {
	if c.calls == nil {
		c.calls = model.CallsTo(c.fault)
	}
	return c.calls
}
