package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/eventfilter"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

func watchesOf(t *Trace, register *valueflow.Call) []Watch {
	if register.Effect.Is(catalog.Primary) {
		return nil
	}
	var common []*valueflow.Call
	for _, c := range t.Calls {
		if c.Effect.Role == catalog.Filter && belongsTo(register, c) {
			common = append(common, c)
		}
	}
	var watches []Watch
	for _, c := range t.Calls {
		if c.Effect.Role != catalog.Watch || !belongsTo(register, c) {
			continue
		}
		for _, kind := range watchedKinds(c) {
			f := eventfilter.OfWatch(c, kind)
			for _, filter := range common {
				if !c.Names(catalog.UnfilteredWatch) {
					f = f.And(eventfilter.OfWatch(filter, kind))
				}
			}
			w := Watch{Kind: kind, Pos: namePos(c.At), Primary: c.Effect.Is(catalog.Primary)}
			w.setFilter(f)
			watches = append(watches, w)
		}
	}
	return watches
}

// belongsTo reports whether a call is on the builder of a registration, or on the controller that it returns.
func belongsTo(register, c *valueflow.Call) bool {
	return slices.ContainsFunc(c.Args[0].Locs, func(l valueflow.Loc) bool {
		return l.Object.From != nil && l.Object.From.Call == register || register.Effect.First != 1 && slices.Contains(register.Args[0].Locs, l)
	})
}

// namePos returns where a call in a chain stands: at its first argument if that is known, since the chain starts far away.
func namePos(at valueflow.Point) source.Pos {
	for _, a := range at.Instr().Args[1:] {
		if pos := at.F.Fn.PosOf(a); pos.Line >= at.Pos().Line {
			return pos
		}
	}
	return at.Pos()
}

// watchedKinds returns the kinds of a watch's informers, or else that of its first object. The empty kind
// stands for those that it may have, and that were not found.
func watchedKinds(c *valueflow.Call) []string {
	var informers, objects []string
	var missed tristate.Answer
	for i, arg := range c.Operands() {
		missed = missed.Or(provenance.Sources(arg, c.At, func(s *provenance.Step) bool {
			switch v := s.Value; {
			case v == nil:
				return true
			case v.Role() == catalog.Informer:
				informers = append(informers, v.Call.Effect.Kind)
			case v.Type.Kind != "" && v.Type.Shape == ir.Pointer && i == 0:
				objects = append(objects, v.Type.Kind)
			default:
				return v.Is != valueflow.Opaque && v.Is != valueflow.Initial
			}
			return false
		}))
	}
	if informers != nil {
		if !missed.IsNo() {
			informers = append(informers, "")
		}
		return informers
	}
	return append(objects, "")[:1]
}

// eventHandler is a hand-written watch.
type eventHandler struct {
	Watch
	types  []string // whose methods or constructor set it up
	queues []string // to which it may add; see unknownQueue
}

func handlerOf(t *Trace, c *valueflow.Call, pos source.Pos) eventHandler {
	h := eventHandler{Watch: Watch{Pos: pos}, queues: findFedQueues(t, c)}
	if informer := c.Args[0].Only(); informer != nil && informer.Role() == catalog.Informer {
		h.Kind = informer.Call.Effect.Kind
	}
	for p := range c.At.Stack {
		h.types = append(h.types, p.F.Fn.Recv)
		for i := range int32(len(p.F.Fn.Code)) {
			if p.F.Fn.Code[i].Op == ir.Alloc {
				h.types = append(h.types, p.F.Fn.TypeOf(i).Name)
			}
		}
	}
	for _, handler := range c.Frames {
		for f := range handler.Walk {
			if h.Kind == "" {
				h.Kind = assertedKind(f.Fn)
			}
		}
	}
	h.setFilter(eventfilter.OfHandler(c, h.Kind))
	return h
}

// assertedKind returns the kind that a function takes one of its parameters to be.
func assertedKind(f *ir.Func) string {
	for _, in := range f.Code {
		if in.Op == ir.Assert && in.Args[0] < f.Params && f.Unit.Types[in.Ref].Object {
			return f.Unit.Types[in.Ref].Kind
		}
	}
	return ""
}
