package rawupdate

import (
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// plain reports an Update outside a retry, once for each function and kind. It is policy, and needs no harm.
func plain(p *report.Pass) {
	first := map[[3]string]source.Pos{}
	retriedElsewhere := map[source.Pos]bool{}
	for w := range p.Writes {
		if w.IsRaw() && errorflow.Retried(w.Write).IsYes() {
			retriedElsewhere[w.At.Pos()] = true
		}
	}
	for w := range p.Writes {
		if !w.IsRaw() {
			continue
		}
		key := [3]string{w.At.F.Fn.Pos.File, w.At.Func(), w.Kind}
		earlier := tristate.Shown(first[key], "it is here").And(tristate.Bool(first[key] != w.At.Pos()))
		retried := errorflow.Retried(w.Write)
		isRetried := retried.IsYes() && (p.Model.Owns(w.At.F) || reachesRetry(w))
		p.RecordUpdateCall(w, isRetried || payload.HasApplyPath(w.Write).IsYes() || w.IsClient().IsYes())
		c := p.Claim(check.Policy, w)
		if c.ExemptIf("a conflict is retried", retried) &&
			c.ExemptIf("it is the fallback of an apply", payload.HasApplyPath(w.Write)) &&
			c.ExemptIf("retries are left to the callers", w.IsClient()) &&
			c.ExemptIf("an earlier Update of the kind in this function is reported", earlier) &&
			c.At(w.At) {
			if retried.IsNo() {
				first[key] = w.At.Pos()
			}
			effect := "has no retry or apply path in this package, so the write fails if anyone has changed the object since it was read"
			if caller := lacksRetry(w, retriedElsewhere); caller != "" {
				effect = "is retried for other callers but not for " + caller + ", so there it fails if anyone has changed the object since it was read"
			}
			if resourceversion.Overwrites(w.Write).IsYes() {
				effect = "sends no resourceVersion, so it overwrites whatever others have changed"
			}
			c.AnyKind()
			c.Sole()
			c.Reportf("%s %s; apply the fields that you own, if the role has the patch verb, or read and update inside a retry", c.What(), effect)
		}
	}
}

// reachesRetry reports whether a conflict of w is proved to reach a retry or a test for it. A call inside a retry
// that drops the error does not count.
func reachesRetry(w *model.Write) bool {
	after := errorflow.OnConflict(w.Write)
	_, retries := after.Retry()
	return retries.IsYes() || after.Recognised().IsYes()
}

// lacksRetry names the caller that leads to a write with no retry, if others do retry the same line.
func lacksRetry(w *model.Write, retried map[source.Pos]bool) string {
	if caller := w.At.Caller(); caller.IsValid() && retried[w.At.Pos()] {
		return caller.Func()
	}
	return ""
}
