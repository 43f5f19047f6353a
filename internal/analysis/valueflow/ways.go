package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// way is one of the things that a value may be, with the choices that make it so.
type way struct {
	leaf *Value
	hops []hop
}

// hop is the choice of one of a value's Args: by a return, a store, or the edge into a block.
type hop struct {
	of *Value
	k  int
}

func (h hop) via() Point { return h.of.Via[h.k] }

// waysOf lists the ways of a value, which stay whole where split says no. Past a limit, the only way is v itself.
func waysOf(v *Value, split func(*Value) bool) []way {
	var ways []way
	visits := 0
	var visit func(*Value, []hop) bool
	visit = func(next *Value, hops []hop) bool {
		if !next.IsChoice() || next.grows || !split(next) {
			ways = append(ways, way{next, hops})
			return true
		}
		if visits++; v.At.Limit(tristate.Joins, max(visits, len(next.Args))) != nil {
			return false
		}
		for k, a := range next.Args {
			if !visit(a, append(slices.Clip(hops), hop{next, k})) {
				return false
			}
		}
		return true
	}
	if !visit(v, nil) {
		return []way{{leaf: v}}
	}
	return ways
}

// seesAllRounds reports whether no earlier round of a loop can have left anything else where v is read from.
func seesAllRounds(v *Value) bool {
	if v.Is == Loaded && !v.isClosed() && v.At.IsValid() {
		for l := range v.At.Loops {
			return !slices.ContainsFunc(v.From, func(from Loc) bool { return !l.Holds(from.Object.At) })
		}
	}
	return true
}

// answers sorts the ways of a test by what they make of it. One that leaves it open is in both lists.
type answers struct{ yes, no []way }

func (a answers) not() answers { return answers{a.no, a.yes} }

// answersOf returns the answers to a test of flags, constants or a Result, and whether any way settles it.
func answersOf(test *Value) (a answers, settles bool) {
	switch {
	case test.Is == Negated:
		a, settles = answersOf(test.Args[0])
		return a.not(), settles
	case test.IsChoice():
		return sortWays(test, isTrue)
	case test.Call.Names(catalog.ZeroTests) && len(test.Call.Args) == 1 && test.Call.Args[0].Type.Result:
		return zeroAnswers(test.Call.Args[0], test.At)
	case test.Is != Binary:
		return a, false
	}
	x, y := test.Args[0], test.Args[1]
	if x.Is == Constant && test.IsEquality() {
		x, y = y, x
	}
	isPositive := test.Text == ">" && y.IsZero()
	switch {
	case y.Is != Constant || x.Type.Error || !test.IsEquality() && !isPositive:
		return a, false
	case x.Type.Result && x.Type.Shape == ir.Struct:
		a, settles = zeroAnswers(x, test.At)
	case x.IsChoice():
		a, settles = sortWays(x, func(leaf *Value) (bool, bool) {
			equal, known := isEqual(leaf, y)
			return equal || isPositive && known && leaf.Text[0] == '-', known
		})
	}
	if test.Text != "==" {
		a = a.not()
	}
	return a, settles
}

func sortWays(v *Value, test func(*Value) (is, known bool)) (a answers, settles bool) {
	for _, w := range waysOf(v, seesAllRounds) {
		is, known := test(w.leaf)
		if is || !known {
			a.yes = append(a.yes, w)
		}
		if !is || !known {
			a.no = append(a.no, w)
		}
		settles = settles || known
	}
	return a, settles
}

// zeroAnswers answers whether a reconciler's result is zero, which takes a zero in each of its fields.
func zeroAnswers(result *Value, at Point) (a answers, settles bool) {
	a.yes = []way{{}}
	for _, name := range catalog.RequeueFields {
		part, known := sortWays(result.Scalar(field.Path(name), at), func(leaf *Value) (bool, bool) {
			return leaf.IsZero(), leaf.Is == Constant
		})
		if at.Limit(tristate.Joins, len(a.yes)*len(part.yes)) != nil {
			return a, false
		}
		var both []way
		for _, x := range a.yes {
			for _, y := range part.yes {
				both = append(both, way{hops: slices.Concat(x.hops, y.hops)})
			}
		}
		a, settles = answers{both, append(a.no, part.no...)}, settles || known
	}
	return a, settles
}

// rulesOut reports whether, in a pass that runs p, none of some ways leads to the branch.
func (p Point) rulesOut(ways []way, branch Point) bool {
	for _, w := range slices.Backward(ways) { // the earliest store is the likeliest to stand
		if !slices.ContainsFunc(w.hops, func(h hop) bool { return p.prevents(h, branch) }) {
			return false
		}
	}
	return true
}

// prevents reports whether a pass that runs p cannot make a choice: it goes another way, or stores something else later.
func (p Point) prevents(h hop, branch Point) bool {
	if via := h.via(); via.IsValid() && via != p {
		comesBetween := h.of.IsPhi() && via.Before(p) && p.Before(h.of.At)
		if (comesBetween || !reaches(p, via) && !reaches(via, p)) && p.runsOnce(branch) && via.runsOnce(branch) {
			return true
		}
	}
	return h.of.Is == Loaded && len(h.of.From) == 1 && slices.ContainsFunc(h.of.Via[:h.k], func(later Point) bool {
		return later.setsOnePlace() && (later == p || dominates(later, p) || isPostDominatedBy(p, later))
	})
}

// runsOnce reports whether p runs at most once for each time that another point does.
func (p Point) runsOnce(other Point) bool {
	for l := range p.Loops {
		if !l.Holds(other) {
			return false
		}
	}
	for f := p.F; !other.Within(f); f = f.Parent {
		if !f.Mode.IsInline() && f.Mode != Mutator {
			return false
		}
	}
	return true
}

// setsOnePlace reports whether p, which may be invalid, is an assignment whose target is known.
func (p Point) setsOnePlace() bool {
	if !p.IsValid() || p.Instr().Op != ir.Store {
		return false
	}
	addr := p.F.values[p.Instr().Args[0]]
	return addr != nil && len(addr.Locs) == 1 && !addr.Locs[0].Path.Has(field.Elem)
}
