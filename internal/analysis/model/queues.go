package model

import (
	"go/token"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// A work queue is named by the field or variable that it is read from, or by unknownQueue.
const unknownQueue = ""

// findFedQueues returns the queues to which the event handlers that c registers may add.
func findFedQueues(t *Trace, c *valueflow.Call) (queues []string) {
	if c.Predicate == nil || len(c.Predicate.Parts) == 0 && !c.IgnoresUpdates() {
		return []string{unknownQueue}
	}
	for _, handler := range c.Frames {
		for f := range handler.Walk {
			for i := range int32(len(f.Fn.Code)) {
				if call := f.CallAt(i); call != nil && call.Effect.Role == catalog.Requeue {
					queues = append(queues, nameQueue(call))
				} else if f.Fn.Code[i].Op == ir.Send {
					queues = append(queues, unknownQueue)
				}
			}
		}
		if slices.ContainsFunc(t.Unfollowed, func(call *valueflow.Call) bool { return call.At.Within(handler) && mayHideEnqueue(call) }) {
			queues = append(queues, unknownQueue)
		}
	}
	return queues
}

// mayHideEnqueue reports whether an unresolved call may add to a queue.
func mayHideEnqueue(c *valueflow.Call) bool {
	return c.Callee == nil || c.Callee.Iface > 0 || c.At.F.Graph.Body(c.Callee) != nil || !catalog.OnlyReads(c.Callee.Pkg, c.Callee.Name) &&
		slices.ContainsFunc(c.Args, func(a *valueflow.Value) bool {
			return a.Type.Shape == ir.Pointer || catalog.WorkQueues.Has(a.Type.Name)
		})
}

// nameQueue returns the name of the queue that is the receiver of c.
func nameQueue(c *valueflow.Call) string {
	if len(c.Args) == 0 || c.Args[0].Is != valueflow.Loaded && c.Args[0].Is != valueflow.Initial {
		return unknownQueue
	}
	return c.Args[0].Text
}

// mayBeSameQueue reports whether two names may denote one queue. Two fields of one struct type, or two variables of one
// package, are taken to hold different queues.
func mayBeSameQueue(a, b string) bool {
	return a == b || a == unknownQueue || b == unknownQueue || ir.PackageOf(a) != ir.PackageOf(b)
}

// mayFeed reports whether the handler may add to a queue from which the trace takes items. One that takes none itself
// may be the callback of any queue.
func (h eventHandler) mayFeed(t *Trace) bool {
	isWorker := false
	for _, c := range t.Calls {
		if c.Effect.Role != catalog.Dequeue {
			continue
		}
		isWorker = true
		if slices.ContainsFunc(h.queues, func(queue string) bool { return mayBeSameQueue(queue, nameQueue(c)) }) {
			return true
		}
	}
	return !isWorker && len(h.queues) > 0
}

// mayHaveUnseenWatch reports whether a watch on kind that was not found may trigger the reconciler that t traces. That is
// refuted only for a queue that this package creates and keeps to itself, and that no event handler of the kind may feed.
func (s *survey) mayHaveUnseenWatch(t *Trace, kind string) bool {
	isQueueFactory := func(c ir.Callee) bool { return catalog.QueueFactories.Has(c.ID) }
	if t.Root.Fn.Entry != catalog.NoEntry || !slices.ContainsFunc(s.code.Callees, isQueueFactory) {
		return true
	}
	return slices.ContainsFunc(slices.Concat(s.handlers, s.importedHandlers), func(h eventHandler) bool {
		return (h.Kind == "" || h.Kind == kind) && h.mayFeed(t)
	}) || slices.ContainsFunc(s.code.Funcs, func(f *ir.Func) bool { return !f.Test && (s.mayBeUnseenHandler(f) || s.leaksQueue(f)) })
}

// mayBeUnseenHandler reports whether f has the signature of an update handler and leads to an enqueue, though no
// registration in this package runs it.
func (s *survey) mayBeUnseenHandler(f *ir.Func) bool {
	first := int32(0)
	if f.Method {
		first = 1
	}
	if f.Params != first+2 || f.Code[first].Type != f.Code[first+1].Type || f.TypeOf(first).Shape != ir.Interface && !f.TypeOf(first).Object {
		return false
	}
	return !s.isHandler[f] && s.leadsToEnqueue(f, map[*ir.Func]bool{})
}

func (s *survey) leadsToEnqueue(f *ir.Func, seen map[*ir.Func]bool) bool {
	if f == nil || seen[f] {
		return false
	}
	seen[f] = true
	for i := range int32(len(f.Code)) {
		if callee := f.CalleeOf(i); callee != nil && (callee.Effect.Role == catalog.Requeue || s.leadsToEnqueue(s.library.Body(callee), seen)) {
			return true
		}
	}
	return false
}

// leaksQueue reports whether f passes a work queue to a function of another package that was not analysed, or is
// exported and returns one.
func (s *survey) leaksQueue(f *ir.Func) bool {
	for i := range int32(len(f.Code)) {
		in, callee := &f.Code[i], f.CalleeOf(i)
		isOpaque := in.Op == ir.Call && callee.Effect.Role == catalog.Unknown && !catalog.WorkQueues.Has(callee.ID) && s.library.Body(callee) == nil
		isExported := in.Op == ir.Return && token.IsExported(catalog.Short(f.Name))
		if (isOpaque || isExported) && slices.ContainsFunc(in.Args, func(a int32) bool { return catalog.WorkQueues.Has(f.TypeOf(a).Name) }) {
			return true
		}
	}
	return false
}
