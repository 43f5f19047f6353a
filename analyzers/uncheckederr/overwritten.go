package uncheckederr

import (
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// overwritten reports a write's error that is assigned and then lost by accident, and a deferred write that erases another error.
func overwritten(p *report.Pass) {
	for w := range p.Writes {
		if w.At.IsDeferred() {
			erasing(p, w)
		}
		after := errorflow.OnError(w.Write)
		accident, lost := after.Overwritten()
		c := p.Claim("uncheckederr/overwritten", w)
		if c.Require("its error is assigned, and then lost by accident", lost) &&
			c.ExemptIf("another pass is asked for", after.SeemsRequeued()) &&
			c.At(accident.At, after.Erased) {
			c.AnyKind()
			c.Reportf("the error of %s %s, so %s passes for success; check it before anything else is assigned or returned",
				c.Site().Name(), accident.How, failure(w, accident.At))
		}
	}
}

func erasing(p *report.Pass, w *model.Write) {
	at := errorflow.Erases(w.Write)
	c := p.Claim("uncheckederr/overwritten", w)
	if c.Require("its result replaces the error of the function that deferred it", tristate.Bool(at.IsValid())) && c.At(at) {
		c.AnyKind()
		c.Reportf("the deferred call of %s assigns to the named result, so its success erases the function's own error; keep the first error, or join the two",
			w.At.In(at.F).Name())
	}
}
