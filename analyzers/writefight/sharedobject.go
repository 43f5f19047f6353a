package writefight

import (
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// sharedObject reports controllers that each build one named object from scratch.
func sharedObject(p *report.Pass) {
	rebuilt := func(r *model.Request) string {
		return map[bool]string{true: r.Sends.Object}[r.Sends.Replaces(field.Whole)]
	}
	for _, group := range p.Model.Groups(rebuilt) {
		pairs := p.Model.WorstPair(group, 1, func(model.Pair) int { return 1 })
		for c, pair := range report.Each(groupClaim(p, "writefight/shared-object", group), "this package is the first to see two controllers rebuild the object", pairs) {
			if fight(p, c, pair, group) {
				c.Reportf("%s both write %s %q from content built from scratch, so each overwrites what the other set; give it one owner, or start from the live object",
					both(pair), report.Noun(c.Kind), strings.TrimPrefix(pair.Second.Sends.Object, "/"))
			}
		}
	}
}

// sharedField reports controllers that keep putting one field of one object to different values.
func sharedField(p *report.Pass) {
	target := func(r *model.Request) string {
		return map[bool]string{false: r.Sends.Target}[r.Sends.Replaces(field.Whole)]
	}
	for _, group := range p.Model.Groups(target) {
		pairs := p.Model.WorstPair(group, 1, func(pair model.Pair) int {
			ours, _, contested := pair.First.Sends.Contests(pair.Second.Sends)
			return isPair(contested && answers(pair.First, ours.Field) && answers(pair.Second, ours.Field))
		})
		const premise = "this package is the first to see two controllers put a field to different values"
		for c, pair := range report.Each(groupClaim(p, "writefight/shared-object", group), premise, pairs) {
			if ours, theirs, _ := pair.First.Sends.Contests(pair.Second.Sends); fight(p, c, pair, nil) {
				c.RequireImpact("each is triggered by the other's write", isTriggered(pair.First).And(isTriggered(pair.Second)))
				c.Reportf("%s put %s of one %s to %s and to %s, so each undoes the other's write; give the field one owner",
					both(pair), ours.Name, report.Noun(c.Kind), ours.Value, theirs.Value)
			}
		}
	}
}

// isTriggered answers whether the watch exists on which answers relies, if it relies on one.
func isTriggered(w model.Writer) tristate.Answer {
	if w.Sends.Target != payload.Reconciled {
		return tristate.Bool(true)
	}
	return w.Watch(w.Kind).Exists()
}

// answers reports whether a writer comes to the object that the other has changed: it is named, or is the writer's own and wakes it.
func answers(w model.Writer, path field.Path) bool {
	return w.Sends.Target != payload.Reconciled || w.Reconciles(w.Kind) && w.Watch(w.Kind).Passes(path)
}
