package errorflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// markUnreadResult handles helper(write()), where the helper only returns the error and nothing reads that result: the
// error is then unread, as it would be without the helper. before is the state at the call, and after those at its exits.
func (x *explorer) markUnreadResult(call valueflow.Point, before state, after []state) {
	in, site := call.Instr(), before.site
	isNested := site.F == call.F && slices.Contains(in.Args, site.I) && site.Instr().Flags&ir.Assigned == 0
	hasEffect := func(s state) bool { return s.logged || !s.get(holder{instr: call.I}).isError() }
	if isNested && call.F.Fn.TypeOf(call.I).Error && !x.g.Used(call.I) && len(after) > 0 && !slices.ContainsFunc(after, hasEffect) {
		x.Unread = call
	}
}
