package model

import (
	"slices"
	"strconv"
	"time"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Schedule is what a registration says of a controller, other than its watches.
type Schedule struct {
	RunsAs string // the name in its logs and events, if that is a constant
	Resync string // how often a timer starts a pass, in words; empty if none does
}

func scheduleOf(t *Trace, register *valueflow.Call) (s Schedule) {
	for _, c := range t.Calls {
		if c.Effect.Role != catalog.Setup || len(c.Args) == 0 || !belongsTo(register, c) {
			continue
		}
		text, isConstant := c.Operands()[0].Const()
		switch nanos, err := strconv.ParseInt(text, 10, 64); {
		case c.Names(catalog.ControllerNamers) && isConstant:
			s.RunsAs = text
		case !c.Names(catalog.Resyncs):
		case !isConstant || err != nil:
			s.Resync = "on a timer"
		case nanos > 0:
			s.Resync = "every " + time.Duration(nanos).String()
		}
	}
	return s
}

// isStock reports whether a registration is of a library's ready-made controller, which this package itself asks the library for.
func (s *survey) isStock(register *valueflow.Call) bool {
	for p := range register.At.Stack {
		if !catalog.StockLibraries.Has(p.F.Fn.Unit.Path) {
			return p != register.At && s.Owns(p.F)
		}
	}
	return false
}

// addStock adds the ready-made controllers. Their code is not the project's, so no check is given their traces.
func (s *survey) addStock() {
	for _, r := range s.stock {
		if slices.ContainsFunc(s.stock, r.isShadowOf) {
			continue
		}
		f := r.reconciler.fn
		name := s.nameOf(f)
		i := slices.IndexFunc(s.Controllers, func(c *Controller) bool {
			return c.Pos == r.pos && (!c.Stock || c.Name == name && c.RunsAs == r.schedule.RunsAs)
		})
		if i >= 0 { // a copying controller is there already, with the objects that it is told to write
			s.Controllers[i].Schedule = r.schedule
			continue
		}
		c := &Controller{Name: name, Package: s.code.Path, Pos: r.pos, Registered: r.pos, Stock: true, Watches: r.watches}
		s.guarded(f.Name, r.pos, func() { s.describeWrites(c, s.env.BuildGraph(f).Writes) })
		r.describe(c)
		for i := range c.Watches {
			c.Watches[i].Pos = r.pos
		}
		for i := range c.Writes {
			c.Writes[i].Pos = r.pos
		}
		s.Controllers = append(s.Controllers, c)
	}
}

// isShadowOf reports whether a registration is another one seen again, through a receiver of which nothing is known.
func (r *registration) isShadowOf(other *registration) bool {
	isSameCall := r.pos == other.pos && r.reconciler.fn == other.reconciler.fn
	return isSameCall && len(r.watches) == 0 && len(other.watches) > 0
}
