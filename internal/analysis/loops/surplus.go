package loops

import (
	"slices"
	"strconv"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// VisitsSurplus answers whether a write may be sent for listed objects other than the first few, or than one that is chosen to stay.
func VisitsSurplus(w *valueflow.Write) tristate.Answer {
	for l := range w.At.Loops {
		if l.Items() == nil && !l.Counts {
			continue
		}
		listed := tristate.Bool(true)
		if l.Items() != nil {
			listed = isListed(l.Items(), w.At)
		}
		spares := func(c valueflow.Cond) bool { return !c.IsLoop() && l.Holds(c.Value().At) && sparesSome(c) }
		return listed.And(tristate.Bool(isPart(l) || startsLate(l) || isCounted(l) || slices.ContainsFunc(w.At.GetControlConditions(l.F), spares)))
	}
	return tristate.Answer{}
}

// ClearsDuplicates reports whether a write is sent only if a list holds more than one object.
func ClearsDuplicates(w *valueflow.Write) bool {
	return slices.ContainsFunc(w.At.GetControlConditions(nil), func(c valueflow.Cond) bool {
		v, taken := c.Test()
		if v.Is != valueflow.Binary || !v.Args[0].Call.Names(catalog.Length) {
			return false
		}
		limit, _ := v.Args[1].Const()
		if !taken {
			return v.Text == "<=" && limit == "1" || v.Text == "<" && limit == "2"
		}
		return v.Text == ">" && limit == "1" || v.Text == ">=" && limit == "2"
	})
}

// isPart reports whether a loop ranges over a part of a slice, which may have been cut by a caller.
func isPart(l valueflow.Loop) bool {
	f, i := l.F, l.Over
	for i >= 0 && f.Fn.Code[i].Op == ir.Param && f.Call != nil && f.Mode.IsInline() && i < f.Fn.Params {
		args := f.Call.At.Instr().Args
		k := len(args) - int(f.Fn.Params-i) // from the end, since a receiver may have been bound
		if k < 0 {
			return false
		}
		f, i = f.Parent, args[k]
	}
	return i >= 0 && f.Fn.Code[i].Op == ir.Alias && f.Fn.Code[i].Text == ir.Part
}

// startsLate reports whether a loop's index starts past the first item.
func startsLate(l valueflow.Loop) bool {
	fn := l.F.Fn
	if l.Over < 0 {
		return false
	}
	isLate := func(a int32) bool {
		first, err := strconv.Atoi(fn.Code[a].Text)
		return fn.Code[a].Op == ir.Const && err == nil && first > 0
	}
	index := &fn.Code[fn.Blocks[l.Header].Start]
	return index.Op == ir.Phi && slices.ContainsFunc(index.Args, isLate)
}

// isCounted reports whether a loop runs for a number of rounds, and not once for each item.
func isCounted(l valueflow.Loop) bool { return l.Counts && l.Over < 0 }

// sparesSome reports whether a branch tells items apart by their place in the list, or from one other object by identity.
func sparesSome(c valueflow.Cond) bool {
	v, _ := c.Test()
	if v.Is != valueflow.Binary {
		return false
	}
	isIdentity := func(l valueflow.Loc) bool { return l.Path.EndsIn(field.Name) || l.Path.EndsIn(field.UID) }
	namesObject := func(v *valueflow.Value) bool { return slices.ContainsFunc(v.From, isIdentity) }
	isIndex := func(v *valueflow.Value) bool {
		return v.Is == valueflow.Binary && v.Text == "+" && v.Args[0].IsPhi() && !v.Type.Text
	}
	return isIndex(v.Args[0]) || v.IsEquality() && namesObject(v.Args[0]) && namesObject(v.Args[1])
}

// IsOneOfMany reports whether a write is sent as often as a count says, as for the replicas of a set.
func IsOneOfMany(w *valueflow.Write) bool {
	for l := range w.At.Loops {
		if isCounted(l) {
			return true
		}
	}
	return slices.ContainsFunc(w.At.GetControlConditions(nil), func(c valueflow.Cond) bool {
		v, _ := c.Test()
		isOrder := v.Is == valueflow.Binary && (v.Text == "<" || v.Text == ">" || v.Text == "<=" || v.Text == ">=")
		return isOrder && !c.IsLoop() && slices.ContainsFunc(v.Args, isWanted)
	})
}

// isWanted reports whether a number is read from a spec.
func isWanted(v *valueflow.Value) bool {
	if v.Is == valueflow.Derived && v.Call == nil && len(v.Args) == 1 { // a conversion
		v = v.Args[0]
	}
	return slices.ContainsFunc(v.From, func(l valueflow.Loc) bool { return l.Path.Has(field.Spec) })
}
