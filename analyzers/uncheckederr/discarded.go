package uncheckederr

import (
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/fix"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// discarded reports a write's error that nothing reads.
func discarded(p *report.Pass) {
	unsafe := sync.OnceValue(func() map[source.Pos]bool { return unsafeToReturn(p) })
	for w := range p.Writes {
		d, dropped := errorflow.OnError(w.Write).Discarded()
		c := p.Claim("uncheckederr/discarded", w)
		if !c.Finds("a call on the way out drops its error unread", dropped) || !c.ExemptIf("the client is a fake", tristate.Bool(w.Fake)) || !c.At(d.At) {
			continue
		}
		c.GoesUnread(d)
		c.AnyKind()
		c.Fix = func() *analysis.SuggestedFix {
			if d.BestEffort.IsYes() || unsafe()[d.At.Pos()] {
				return nil
			}
			return fix.ReturnError(p.Pass, d.At.Pos())
		}
		c.Reportf("the error of %s is never read, so %s %s; %s", c.Site().Name(), failure(w, d.At),
			map[bool]string{true: "is only logged", false: "goes unnoticed"}[d.Logged], remedy(w, d))
	}
}

func remedy(w *model.Write, d errorflow.Discard) string {
	switch {
	case w.Names(catalog.BatchWrites) && d.At == w.At:
		return "each result holds its own, so collect them and return them"
	case d.BestEffort.IsYes() && !d.Logged:
		return "join it to the error that is returned, or log it"
	case d.Blank && !d.Logged:
		return "log it if the write is best effort, or else return it" + unlessRoutine(w, d.At)
	case d.Detached:
		return "wrap the call in a closure that handles the error"
	case d.InRetry:
		return "return it to a retry" + unlessRoutine(w, d.At) + ", but log it in a poll, which an error would end"
	case !d.CanReturn && !d.Logged:
		return "log it, or give this function an error to return" + unlessRoutine(w, d.At)
	}
	return "return it" + unlessRoutine(w, d.At)
}

// unsafeToReturn returns the calls whose errors may do harm if they are returned, for one of the writes behind them or
// one of their callers. A Create or a Delete fails when its work is done, as may a write to an object that is being
// deleted. An error ends a poll, and a retry would send again what it has sent already.
func unsafeToReturn(p *report.Pass) map[source.Pos]bool {
	calls := map[source.Pos]bool{}
	for w := range p.Writes {
		d, dropped := errorflow.OnError(w.Write).Discarded()
		if dropped.IsYes() && (!w.Modifies() || d.InRetry || provenance.InDeletion(w.At).IsYes()) {
			calls[d.At.Pos()] = true
		}
	}
	return calls
}
