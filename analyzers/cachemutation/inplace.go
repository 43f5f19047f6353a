package cachemutation

import (
	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/fix"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// inPlace reports a change to an object that belongs to an informer's cache.
func inPlace(p *report.Pass) {
	// Where one line changes what several reads have returned, the findings after the first stand at their reads.
	firstRead := map[source.Pos]source.Pos{}
	for _, t := range p.Model.Traces {
		if t.IsTest() {
			continue
		}
		for _, change := range provenance.CacheChanges(t.Graph, t.Lent) {
			c := p.Claim("cachemutation/in-place", nil)
			c.Kind = change.Kind
			if !c.At(change.At, change.Read) || !c.ExemptIf("the change is only for form's sake", change.IsFormality()) {
				continue
			}
			c.RequireImpact("there surely is a cache", change.MayLackCache().Not())
			c.RequireImpact("no wrapper of the lister hands out copies", change.MayBeCopy().Not())
			c.RequireImpact("it does more than put an empty map in place of nil", tristate.Bool(!change.OnlyMakesEmpty()))
			c.RequireImpact("the field is one that the server stores", tristate.Bool(change.Loc.Path.IsExported()))
			c.Subject = change.Field
			c.AddRelated(change.At, "the change is made here")
			c.AddRelated(change.Read, "the object comes from the cache here")
			read := change.Read.Beside(change.At)
			c.SameAs(read, field.Whole)
			if first, taken := firstRead[c.Site().Pos()]; !taken {
				firstRead[c.Site().Pos()] = read.Pos()
			} else if first != read.Pos() {
				c.SetFixLocation(read, field.Whole)
			}
			if p.Model.Owns(change.Read.F) {
				c.Fix = func() *analysis.SuggestedFix { return fix.CopyResult(p.Pass, change.Read.Pos()) }
			}
			c.Reportf("%s of a cached %s is changed in place%s, so every other reader of the cache sees what the server does not hold; change a DeepCopy",
				c.Subject, report.Noun(c.Kind), c.By(change.At))
		}
	}
}
