package valueflow

import (
	"math"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

var (
	anyType    = &ir.Type{Shape: ir.Interface}
	structType = &ir.Type{Shape: ir.Struct}
	scalarType = &ir.Type{}
)

// Leaves returns the values that v may be, seen through variables, joins and copies.
func (v *Value) Leaves() []*Value {
	if !v.passesOn() {
		return []*Value{v}
	}
	var leaves []*Value
	var seen Queue
	seen.Add(v)
	joins := 0
	for next := range seen.All {
		if !next.passesOn() {
			leaves = append(leaves, next)
			continue
		}
		joins++
		if gap := v.At.Limit(tristate.Joins, joins); gap != nil {
			return append(leaves, lost(gap))
		}
		seen.Add(next.Args...)
	}
	return leaves
}

func (v *Value) passesOn() bool {
	return v.IsChoice() || v.IsCopied() && !v.Type.Refers()
}

// IsCopied reports whether v is a part of a copy that still holds what it was given by its source.
func (v *Value) IsCopied() bool { return v.Is == Initial && v.From[0].Object.Source != nil }

// Only returns the one value, other than nil, that v may be, or else nil.
func (v *Value) Only() *Value {
	leaves := slices.DeleteFunc(v.Leaves(), (*Value).IsNil)
	if len(leaves) != 1 {
		return nil
	}
	return leaves[0]
}

// IsNil reports whether v is the constant nil, or memory that was never set.
func (v *Value) IsNil() bool { return v.Is == Constant && v.Text == ir.Nil }

// IsZero reports whether v is a constant that is the zero of its type.
func (v *Value) IsZero() bool {
	return v.Is == Constant && (v.Text == ir.Nil || v.Text == "0" || v.Text == "false" || v.Text == `"`)
}

// IsConcatenation reports whether v joins two strings.
func (v *Value) IsConcatenation() bool { return v.Is == Binary && v.Text == "+" && v.Type.Text }

// IsEquality reports whether v is a comparison by == or !=.
func (v *Value) IsEquality() bool { return v.Is == Binary && (v.Text == "==" || v.Text == "!=") }

// Measured returns what v is the length of, or else v itself.
func (v *Value) Measured() *Value {
	if v.Call.Names(catalog.Length) {
		return v.Args[0]
	}
	return v
}

// IsChoice reports whether v is just one of its Args.
func (v *Value) IsChoice() bool { return v.Is == Loaded || v.Is == Joined }

// IsPhi reports whether v is chosen by the way in which control comes to its block.
func (v *Value) IsPhi() bool { return v.Is == Joined && v.At.IsValid() && v.At.Instr().Op == ir.Phi }

// Places returns where v was read from, and what it refers to.
func (v *Value) Places() []Loc { return slices.Concat(v.From, v.Locs) }

// Const returns v's value, if it is one constant or a concatenation of such strings.
func (v *Value) Const() (string, bool) { return v.constant(Point{seq: math.MaxInt32}, 0) }

func (v *Value) constant(before Point, depth int) (text string, ok bool) {
	if v.At.Limit(tristate.Copies, depth) != nil {
		return "", false
	}
	for _, leaf := range v.Leaves() {
		this := strings.TrimPrefix(leaf.Text, `"`)
		switch {
		case leaf.IsConcatenation():
			// A text that a loop builds up is no constant.
			if !leaf.At.Before(before) {
				return "", false
			}
			x, okX := leaf.Args[0].constant(leaf.At, depth+1)
			y, okY := leaf.Args[1].constant(leaf.At, depth+1)
			if this = x + y; !okX || !okY {
				return "", false
			}
		case leaf.Is != Constant:
			return "", false
		case leaf.IsNil():
			this = ""
		}
		if ok && this != text {
			return "", false
		}
		text, ok = this, true
	}
	return text, ok
}

// Kind returns the API kind that v is or points to, or "".
func (v *Value) Kind() string {
	if v.Type.Kind != "" {
		return v.Type.Kind
	}
	kind := ""
	for _, leaf := range v.Leaves() {
		this := leaf.Type.Kind
		if this == "" && len(leaf.Locs) == 1 && leaf.Locs[0].Path == "" {
			this = leaf.Locs[0].Object.Kind
		}
		if leaf.IsNil() {
			continue
		}
		if this == "" || kind != "" && this != kind {
			return ""
		}
		kind = this
	}
	return kind
}

// Body returns the function that v is, if it is exactly one and is summarised.
func (v *Value) Body(lib *ir.Library) *ir.Func {
	if fn := v.Only(); fn != nil && fn.Is == Function {
		return lib.Body(fn.target.Callee)
	}
	return nil
}

// Field returns what a path below v, a struct or a pointer to one, holds at a point.
func (v *Value) Field(path field.Path, at Point) *Value {
	if v.Type.Shape == ir.Struct {
		return project(v, path, anyType, 0)
	}
	return Load(v.Locs, path, at)
}

// elements returns what was stored in the slice v.
func (v *Value) elements() []*Value {
	var elems []*Value
	for _, l := range v.Locs {
		for _, s := range l.Object.stores {
			if s.Loc.Path == l.Path+field.Elem {
				elems = append(elems, s.Value)
			}
		}
	}
	return elems
}

// IsSameLocation reports whether two pointers are known to be equal.
func IsSameLocation(a, b []Loc) bool { return len(a) == 1 && len(b) == 1 && a[0] == b[0] }

func union(a, b []Loc) []Loc {
	if len(a) == 0 {
		return b
	}
	a = slices.Clip(a) // other values share it
	for _, l := range b {
		if slices.Contains(a, l) {
			continue
		}
		if gap := l.Object.At.Limit(tristate.Places, len(a)+1); gap != nil {
			if last := a[len(a)-1].Object.From; last == nil || last.cut == nil {
				a = append(a, beyond(gap).Locs...)
			}
			break
		}
		a = append(a, l)
	}
	return a
}

func sub(locs []Loc, path field.Path) []Loc {
	if path == "" {
		return locs
	}
	out := make([]Loc, len(locs))
	for i, l := range locs {
		out[i] = l.Sub(path)
	}
	return out
}

func (v *Value) add(arg *Value, via Point) {
	v.Args, v.Via = append(v.Args, arg), append(v.Via, via)
	v.Locs = union(v.Locs, arg.Locs)
}

// IsMadeError reports whether v is an error that a callee has surely made.
func (v *Value) IsMadeError() bool {
	isResult := v.Is == Failure || v.Is == Joined && v.At.IsValid() && v.At.Instr().Op != ir.Phi
	return isResult && !slices.ContainsFunc(v.Leaves(), func(l *Value) bool {
		return l.Role() != catalog.NewError && l.Role() != catalog.Errorf && !l.IsErrorLiteral()
	})
}

// IsErrorLiteral reports whether v, which is used as an error, is a struct or the address of one, and so is not nil.
func (v *Value) IsErrorLiteral() bool {
	return v.Is == Address && v.Type.Error || v.Type.Shape == ir.Struct
}

// Scalar is like Field for a string or a number, which a copy holds just as its source does.
func (v *Value) Scalar(path field.Path, at Point) *Value {
	if v.Type.Shape == ir.Struct {
		return project(v, path, scalarType, 0)
	}
	return load(locate(v.Locs, path, at, 0), scalarType, at, 0)
}

// isDrawn reports whether an index is worked out, in a few steps, from a random number.
func (v *Value) isDrawn(depth int) bool {
	const steps = 4
	if v.Role() == catalog.Random || depth == steps || v.IsPhi() {
		return v.Role() == catalog.Random
	}
	return slices.ContainsFunc(v.Args, func(a *Value) bool { return a.isDrawn(depth + 1) })
}
