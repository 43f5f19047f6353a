package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// barred returns why a call of a function is not followed, or nil.
func (t *builder) barred(c *Call, fn *ir.Func, args []*Value) *tristate.Gap {
	use := t.spent[fn]
	// One round of recursion shows most of what there is to see.
	if use.active > 1 || use.active > 0 && fn.Does&ir.Writes != 0 && !takesFunction(args) {
		return &tristate.Gap{At: c.At.Pos(), Cause: tristate.Recursion, What: fn.Name}
	}
	writes := fn.Does&ir.Writes != 0 || use.wrote || slices.ContainsFunc(args, t.isWriter)
	share, spent := tristate.HelperShare, 2*int(t.seq) // which leaves half of a trace to the others
	switch {
	case writes:
		share, spent = tristate.WriterShare, int(t.seq)
	case fn.Does&(ir.Dispatches|ir.Reads) != 0:
		share, spent = tristate.ReaderShare, int(t.seq)
	}
	gap := c.At.Limit(tristate.CallDepth, c.At.F.Depth+1)
	if gap == nil && (use.runs > 0 || share == tristate.HelperShare) {
		gap = c.At.Limit(tristate.Steps, spent)
	}
	if gap == nil && use.runs > 1 {
		gap = c.At.Limit(share, int(use.steps))
	}
	if gap == nil {
		return nil
	}
	if gap.What = fn.Name; writes || use.runs == 0 && mayWrite(fn) {
		t.hide(*gap)
	}
	return gap
}

// mayWrite reports whether a function, which may be nil, writes or calls what is not known to it.
func mayWrite(fn *ir.Func) bool { return fn == nil || fn.Does&(ir.Writes|ir.Dispatches) != 0 }

// isWriter reports whether a value, which may be nil, is a function that writes.
func (t *builder) isWriter(v *Value) bool {
	if v == nil || v.Type.Shape != ir.Function {
		return false
	}
	body := v.Body(t.Library)
	return body != nil && body.Does&ir.Writes != 0
}

func takesFunction(args []*Value) bool {
	return slices.ContainsFunc(args, func(a *Value) bool { return a != nil && a.Type.Shape == ir.Function })
}
