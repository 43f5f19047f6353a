package statuswrite

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// unguarded reports a write that a reconciler sends on every pass.
func unguarded(p *report.Pass) {
	for w := range p.Writes {
		if noopcheck.Recreates(w.Write) {
			recreated(p, w)
		}
		if !w.IsSentAsIs() {
			continue
		}
		c := p.Claim("statuswrite/unguarded", w)
		if c.Require("a controller sends it", w.In.IsReconciler()) &&
			c.ExemptIf("the library skips a write that changes nothing", tristate.Bool(w.Effect.Is(catalog.SkipsNoop))) &&
			c.Require("it is sent on every pass", convergence.GetQuery(w.Write).RunsOnEveryReconcile(w.At)) &&
			c.At(w.At, w.In.Start()) {
			conflicts := w.Conflicts && !resourceversion.Overwrites(w.Write).IsYes()
			c.RequireImpact("it can conflict, or overwrite what others have changed", tristate.Bool(w.Conflicts))
			c.RequireImpact("the controller sees every change of the kind", w.WakesAlways())
			anyRequest := convergence.GetQuery(w.Write).IsForAnyRequest()
			c.RequireImpact("it is in no side branch for one request", anyRequest)
			when, cost, live := "on every pass", "a request", "what was read"
			if anyRequest.IsNo() {
				when = "on every pass for one name"
			}
			if conflicts {
				cost = "a request and a chance of conflict"
			} else if w.Conflicts {
				live = "the live object"
			}
			c.Sole()
			c.Reportf("%s writes %s %s, changed or not, at the cost of %s each time; compare with %s, and write only on a difference",
				c.Site().Name(), report.Target(w), when, cost, live)
		}
	}
}

// recreated reports an object that a reconciler deletes and creates again on every pass.
func recreated(p *report.Pass, w *model.Write) {
	create := noopcheck.CreatedAgain(w.Write)
	c := p.Claim("statuswrite/unguarded", w)
	if c.Require("a controller sends it", w.In.IsReconciler()) &&
		c.Require("the same pass creates the object again", tristate.Bool(create != nil)) &&
		c.Require("it is sent on every pass", convergence.GetQuery(w.Write).RunsOnEveryReconcile(w.At)) &&
		c.Require("so is the Create", convergence.GetQuery(create).RunsOnEveryReconcile(create.At)) &&
		c.At(w.At, create.At, w.In.Start()) {
		c.AddRelated(create.At, "it is created again here")
		c.RequireImpact("the controller watches the kind, or it runs pods", w.IsWatched().Or(tristate.Bool(catalog.RunsPods(w.Kind))))
		c.Sole()
		c.Reportf("%s, changed or not; compare with what was read, and replace it only on a difference", repeated(w))
	}
}
