package resourceversion

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// CanAwait answers whether read would wait for the cache to observe w if controller-runtime's read-your-writes
// consistency were enabled: both go through that library's client, and neither opts out.
func CanAwait(read *valueflow.Call, w *valueflow.Write) tristate.Answer {
	isBareCache := func(v *valueflow.Value) bool { return catalog.BareCaches.Has(v.Type.Name) }
	if !read.Effect.Is(catalog.MaybeCached) || slices.ContainsFunc(read.Args[0].Leaves(), isBareCache) || !w.Effect.Is(catalog.Refreshes) {
		return tristate.Answer{}
	}
	return optsOut(read).Or(optsOut(w.Call)).Not()
}

// CanAwaitEarlier is CanAwait for the read whose resourceVersion w sends, and an earlier write that Lagging has found.
func CanAwaitEarlier(w, earlier *valueflow.Write) tristate.Answer {
	return CanAwait(readOf(w).Call, earlier)
}

// optsOut answers whether an option of request disables read-your-writes consistency.
func optsOut(request *valueflow.Call) tristate.Answer {
	options, isComplete := request.Rest()
	disables := func(option *valueflow.Value) bool {
		if catalog.OptionStructs.Has(option.Type.Name) {
			value, _ := option.Scalar(catalog.ReadYourWritesOptOutField, request.At).Const()
			return value == "true"
		}
		return catalog.ReadYourWritesOptOut.Has(option.Type.Name)
	}
	switch {
	case slices.ContainsFunc(options, func(option *valueflow.Value) bool { return slices.ContainsFunc(option.Leaves(), disables) }):
		return tristate.True(request.At.Pos(), "this request opts out of read-your-writes consistency")
	case !isComplete:
		return tristate.Maybe(tristate.Gap{At: request.At.Pos(), Cause: tristate.Untraced, What: "an option of " + request.At.Name()})
	}
	return tristate.Answer{}
}

// ChecksCache answers whether w is recorded in a client-go ConsistencyStore, and the store's verdict is used at a point
// that isRelevant accepts.
func ChecksCache(w *valueflow.Write, isRelevant func(valueflow.Point) bool) tristate.Answer {
	calls := w.Graph().Calls
	if !slices.ContainsFunc(calls, func(c *valueflow.Call) bool {
		return c.Effect.Role == catalog.RecordWrite && valueflow.Reaches(w.Sent, c.At)
	}) {
		return tristate.Answer{}
	}
	for _, c := range calls {
		if c.Effect.Role == catalog.CheckCache && c.At.Instr().Flags&(ir.Bare|ir.Blank) == 0 && isRelevant(c.At) {
			return tristate.True(c.At.Pos(), "this checks that the cache has observed the recorded write")
		}
	}
	return tristate.Answer{}
}
