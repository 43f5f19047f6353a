package rawupdate

import (
	"cmp"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// unretried reports a write whose conflict nothing retries.
func unretried(p *report.Pass) {
	for w := range p.Writes {
		if !w.Conflicts {
			continue
		}
		after := errorflow.OnConflict(w.Write)
		end, lost := after.Lost()
		if returned := after.OnlyReturned(); !lost.IsYes() && returned != nil && w.In.RunsOnce() {
			end, lost = returned, tristate.Bool(true)
		}
		c := p.Claim("rawupdate/unretried", w)
		if !c.ExemptIf("it sends no resourceVersion, and so cannot conflict", resourceversion.Overwrites(w.Write)) || !c.Finds("a conflict leads to no other try", lost) {
			continue
		}
		at := w.At
		if !p.Model.Owns(at.F) {
			at = end.Site
		}
		dropped := tristate.Bool(end.Kind == errorflow.Dropped)
		_, wakes := w.FailsToPhase(after)
		if c.ExemptIf("another pass is asked for", after.SeemsRequeued()) &&
			c.ExemptIf("the failure sets a phase, whose saving brings another pass", wakes) &&
			c.ExemptIf("a timer runs it again", dropped.And(w.In.MayBeTimed())) &&
			c.ExemptIf("it is the first of the calls that a timer makes", tristate.Bool(end.Kind != errorflow.Fatal).And(errorflow.IsFirstTick(w.Write))) &&
			c.ExemptIf("it only stands in for a write that has failed", errorflow.StandsIn(w.Write)) &&
			c.ExemptIf("its failure does not matter", dropped.And(errorflow.Superseded(w.Write))) &&
			c.At(at, end.Site) {
			c.AddRelated(end.Site, "the conflict gets no further than this")
			switch {
			case isForQueue(w, end):
				c.SetFixLocation(end.Site, field.Whole)
			case end.Site == after.Unread && p.Model.Owns(w.At.F), isOverwritten(after, end):
				c.SameAs(end.Site, field.Whole) // which uncheckederr reports
			default:
				c.SameAs(w.At, field.Whole)
			}
			c.RequireImpact("nobody is told, or a process that was to keep running ends", isToldInTime(w, end).Not())
			c.CapSeverity(check.Note, "it ends a start-up before any worker runs, and a restart cures it", tristate.Bool(end.Kind == errorflow.Fatal && w.PrecedesWorkers()))
			if isTold := end.Logged || end.Kind == errorflow.Fatal; isTold && isQuickAside(w) {
				c.RequireImpact("others often write the kind, so that even a live read is outdated", p.Model.IsContested(w).Or(tristate.Bool(p.Settings.IsShared(w.Kind))))
			}
			if d, unread := after.Discarded(); unread.IsYes() {
				c.GoesUnread(d)
			}
			if end.Kind == errorflow.Dropped {
				c.StaysLost(after, end)
			}
			c.AnyKind()
			c.Sole()
			outcome, remedy := consequence(c, w, end)
			c.Reportf("a conflict in %s %s; %s", c.What(), outcome, remedy)
		}
	}
}

// isToldInTime answers whether the conflict fails a command or a start-up, which is then run again, and is rare:
// a version that comes from a cache may be stale each time.
func isToldInTime(w *model.Write, end *errorflow.End) tristate.Answer {
	tells := end.Kind == errorflow.Fatal || end.Kind == errorflow.Returns
	_, repeats := w.Repeats()
	return tristate.Bool(tells && w.In.RunsOnce() && !repeats.IsYes() && !resourceversion.IsReadFromCache(w.Write))
}

// isQuickAside reports whether code other than a controller updates what it has just read from the server.
func isQuickAside(w *model.Write) bool {
	_, repeats := w.Repeats()
	return !repeats.IsYes() && w.Endpoint == catalog.Main && resourceversion.IsReadLive(w.Write)
}

// isOverwritten reports whether a path loses the error by a slip in an assignment.
func isOverwritten(after *errorflow.Fate, end *errorflow.End) bool {
	accident, is := after.Overwritten()
	return is.IsYes() && accident.At == end.Site
}

// isForQueue reports whether the cure is to hand the error to the work queue, where a reconciler now looks at it and lets it go.
func isForQueue(w *model.Write, end *errorflow.End) bool {
	return w.IsInPass() && end.Kind == errorflow.Dropped && end.Read
}

func consequence(c *report.Claim, w *model.Write, end *errorflow.End) (outcome, remedy string) {
	remedy = "read again and retry, with retry.RetryOnConflict"
	how := map[bool]string{true: "is only logged or recorded", false: "is dropped"}[end.Logged]
	if end.Site.F != c.Site().F {
		how += " in " + end.Site.Func()
	}
	switch {
	case end.Kind == errorflow.Fatal:
		return "ends the process, at " + cmp.Or(end.At.Spelling(), "a panic") + " in " + end.At.Func(), remedy
	case end.Kind == errorflow.Abandoned:
		return "ends its goroutine, so the change is not saved", remedy
	case end.Kind == errorflow.Returns:
		return "fails " + w.In.Start().Func() + ", a command or a start-up step that nothing runs again", remedy
	case end.Kind == errorflow.Terminal:
		return "becomes a terminal error, so no requeue follows and the change is not saved", "return it as an ordinary error"
	case w.IsInPass():
		return how + " and causes no requeue, so the pass ends with the change unsaved", "return the error at the end of the pass"
	}
	return how + " and nothing here retries it, so the change is not saved", remedy
}
