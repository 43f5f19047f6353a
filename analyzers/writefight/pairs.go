package writefight

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// maxNamed is how many writers of a group a finding lists.
const maxNamed = 5

// groupClaim opens a claim about the writers of a group.
func groupClaim(p *report.Pass, name string, group []model.Writer) *report.Claim {
	c := p.Claim(name, nil)
	c.Kind = group[0].Kind
	for _, w := range group {
		c.AboutPlace(w.Request.Pos)
	}
	return c
}

// fight ties a claim to where a pair meets, and lists its writers and the first of their group.
func fight(p *report.Pass, c *report.Claim, pair model.Pair, group []model.Writer) bool {
	first, second := pair.First, pair.Second
	for _, w := range slices.Concat([]model.Writer{first, second}, group[:min(len(group), maxNamed)]) {
		c.AddRelatedPos(w.Site, w.Name+" writes it here")
		c.AddRelatedPos(w.Request.Pos, w.Name+" writes it here")
	}
	if first.Controller != second.Controller {
		c.RequireImpact("both controllers are started", first.IsStarted().And(second.IsStarted()))
	}
	c.Subject, c.Participants = second.Call, pair.Participants
	c.SoleAt(second.Site)
	pos, fn := p.Model.Meeting(pair)
	return c.AtPlace(pos, fn, second.Calls, first.Request.Pos, second.Request.Pos, first.Site, second.Site)
}

// isPair scores a pair for which there is only yes or no.
func isPair(is bool) int { return map[bool]int{true: 1}[is] }

// both names two writers.
func both(pair model.Pair) string {
	if pair.First.Name == pair.Second.Name {
		return "two instances of " + pair.First.Name
	}
	return pair.First.Name + " and " + pair.Second.Name
}
