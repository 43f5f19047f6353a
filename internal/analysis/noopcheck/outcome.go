package noopcheck

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// difference works out which way the branches go when one comparison finds its sides unequal.
type difference struct {
	compare *valueflow.Value
	known   map[*valueflow.Value]tristate.Truth
}

func differenceAt(compare *valueflow.Value) difference {
	return difference{compare, map[*valueflow.Value]tristate.Truth{}}
}

func truth(is bool) tristate.Truth { return tristate.Bool(is).Truth }

// makes returns what the difference makes of a flag.
func (d difference) makes(v *valueflow.Value) tristate.Truth {
	is, ok := d.known[v]
	if !ok {
		d.known[v] = tristate.Unknown // a flag in a loop is among its own sources
		is = d.evaluate(v)
		d.known[v] = is
	}
	return is
}

func (d difference) evaluate(v *valueflow.Value) tristate.Truth {
	switch {
	case v == d.compare && v.Type.Shape == ir.Bool:
		return truth(v.Is == valueflow.Binary && v.Text == "!=")
	case v.Is == valueflow.Negated:
		return tristate.Yes - d.makes(v.Args[0])
	case v.IsEquality() && v.Args[1].IsZero() && v.Args[0].Only() == d.compare: // the text of a diff
		return truth(v.Text == "!=")
	case !v.IsChoice():
		return tristate.Unknown
	}
	for i, a := range v.Args {
		if is := d.makes(a); is != tristate.Unknown {
			return is
		}
		if a.Is == valueflow.Constant && d.chooses(v, v.Via[i]) {
			return truth(a.Text == "true")
		}
	}
	return tristate.Unknown
}

// chooses reports whether the difference leads to the point at which a flag gets one of its values.
func (d difference) chooses(flag *valueflow.Value, via valueflow.Point) bool {
	if !via.IsValid() {
		return false
	}
	if in := via.Instr(); in.Op == ir.If && flag.IsPhi() {
		taken := via.F.Fn.Blocks[in.Block].Succs[0] == flag.At.Instr().Block
		return d.takes(valueflow.Cond{F: via.F, Edge: ir.Edge{Block: in.Block, Taken: taken}})
	}
	return slices.ContainsFunc(via.GetDirectConditions(via.F), d.takes)
}

func (d difference) takes(branch valueflow.Cond) bool {
	return d.makes(branch.Value()) == truth(branch.Taken)
}

// leadsToWrite reports whether a difference is seen to send the code towards the write.
func (c comparison) leadsToWrite() bool {
	return slices.ContainsFunc(c.w.At.GetControlConditions(nil), differenceAt(c.Value).takes)
}

// suffices reports whether a difference may be enough for the write: it does not lead away from it, and no other
// comparison of the object has to find one too.
func (c comparison) suffices() bool { return c.sway() == Sends }

func (c comparison) sway() EffectOnWrite {
	d, branches := differenceAt(c.Value), c.w.At.GetControlConditions(nil)
	switch leadsAway := slices.ContainsFunc(branches, func(b valueflow.Cond) bool { return d.takes(b.Other()) }); {
	case leadsAway && !slices.ContainsFunc(branches, d.takes):
		return HoldsBack
	case liesBehind(c.w.At, c.needsAnother):
		return Defers
	}
	return Sends
}

// bearsOnWrite reports whether a comparison is this write's check, and not that of a write of another kind in its own function.
func (c comparison) bearsOnWrite() bool {
	return c.ofKind || c.w.At.Within(c.At.F) || !slices.ContainsFunc(c.w.Graph().WritesAfter(c.At), func(o *valueflow.Write) bool {
		return o.At.Within(c.At.F) && o.Kind != c.w.Kind
	})
}

// needsAnother reports whether a branch is taken only when another comparison finds a change to the object.
func (c comparison) needsAnother(branch valueflow.Cond) bool {
	other := soleTest(branch)
	if other.Is != valueflow.Compared && !other.IsEquality() || slices.Contains(provenance.EvidenceFor(branch).Compares, c.Value) {
		return false
	}
	path, ok := c.q.Compared(other)
	isConstant := other.Args[0].Is == valueflow.Constant || other.Args[1].Is == valueflow.Constant
	mends := c.q.Changes(path) || Recreates(c.w)
	return ok && !isConstant && mends && differenceAt(other).takes(branch)
}

// soleTest returns what a branch tests, seen through a helper that only returns it or its opposite.
func soleTest(branch valueflow.Cond) *valueflow.Value {
	test, _ := branch.Test()
	for test.Is == valueflow.Negated || test.Is == valueflow.Joined && len(test.Args) == 1 && !test.IsPhi() {
		test = test.Args[0]
	}
	return test
}

var shut valueflow.Memo[*valueflow.Write, valueflow.Point]

// Shut returns a comparison that has to find a difference for the write to be sent, and whose sides are the same.
// It is invalid if there is none.
func Shut(w *valueflow.Write) valueflow.Point {
	return shut.Get(w.Graph(), w, func(w *valueflow.Write) valueflow.Point {
		for _, c := range comparisons(w) {
			if f, is := c.flaw(); !is.IsYes() || f.Is != SameState {
				continue
			}
			if liesBehind(w.At, differenceAt(c.Value).takes) {
				return c.At
			}
		}
		return valueflow.Point{}
	})
}

// liesBehind reports whether every way to a point takes a branch of some sort.
func liesBehind(p valueflow.Point, is func(valueflow.Cond) bool) bool {
	for at := range p.Stack {
		if at.RunsIf(at.F, func(valueflow.Cond) bool { return true }) && !at.RunsIf(at.F, func(b valueflow.Cond) bool { return !is(b) }) {
			return true
		}
	}
	return false
}
