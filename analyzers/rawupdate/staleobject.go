package rawupdate

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// staleObject reports an Update that the server must refuse: its resourceVersion is spent, or missing.
func staleObject(p *report.Pass) {
	for w := range p.Writes {
		if w.Conflicts && w.Verb != catalog.Ensure && w.Object != nil {
			spentVersion(p, w)
			laggingVersion(p, w)
			missingVersion(p, w)
		}
	}
}

func spentVersion(p *report.Pass, w *model.Write) {
	for c, first := range report.Each(p.Claim("rawupdate/stale-object", w), "an earlier write has spent its resourceVersion", resourceversion.FindStaleResourceVersion(w.Write)) {
		if c.At(w.At, first.At) {
			c.AddRelated(first.At, "this write moves the resourceVersion on")
			c.CapSeverity(check.Warning, "a caller gets the error, and may try again", tristate.Bool(errorflow.OnConflict(w.Write).ReachesCaller()))
			c.CapSeverity(check.Note, "the conflict is looked for, and the object read again", resourceversion.IsReadAfterConflict(w.Write))
			c.CapSeverity(check.Note, "the two writes meet only now and then, and the next pass succeeds", isRequeued(w).And(tristate.Bool(resourceversion.Coincide(first, w.Write))))
			c.Sole()
			c.Reportf("%s sends the resourceVersion from before the earlier %s, so it conflicts whenever that one changed anything; carry over the resourceVersion from that write's reply",
				c.What(), first.At.Beside(w.At).Name())
		}
	}
}

func laggingVersion(p *report.Pass, w *model.Write) {
	for c, first := range report.Each(p.Claim("rawupdate/stale-object", w), "its resourceVersion is read from a cache just after a write", resourceversion.FindStaleCacheRead(w.Write)) {
		if c.ExemptIf("a conflict is retried", errorflow.Retried(w.Write)) && c.UnlessReadYourWrites(resourceversion.CanAwaitEarlier(w.Write, first)) && c.At(w.At, first.At) {
			c.AddRelated(first.At, "this write moves the resourceVersion on")
			c.CapSeverity(check.Warning, "the cache may have caught up", tristate.Bool(true))
			c.CapSeverity(check.Note, "the first write is only sent now and then, and the next pass succeeds", isRequeued(w).And(tristate.Bool(resourceversion.MayGoAlone(first, w.Write))))
			c.Sole()
			c.Reportf("%s sends a resourceVersion that is read from the cache just after the earlier %s, so it conflicts unless the cache has caught up; go on with that write's reply, and do not read again",
				c.What(), first.At.Beside(w.At).Name())
		}
	}
}

// isRequeued answers whether a conflict of the write gets to a work queue.
func isRequeued(w *model.Write) tristate.Answer {
	return tristate.Bool(w.In.Controller != nil && errorflow.OnConflict(w.Write).ReachesCaller())
}

func missingVersion(p *report.Pass, w *model.Write) {
	if !w.IsRaw() {
		return
	}
	evidence, missing := resourceversion.FindMissingResourceVersion(w.Write)
	c := p.Claim("rawupdate/stale-object", w)
	if c.Require("it has no resourceVersion, and the kind may need one", missing) && c.At(w.At, evidence) {
		c.CapSeverity(check.Warning, "the kind is not known, and most built-in kinds need none", tristate.Bool(w.Kind == ""))
		c.Sole()
		c.Reportf("%s sends an object that has no resourceVersion, which the server refuses for a custom resource and some other kinds; read the live object and change that", c.What())
	}
}
