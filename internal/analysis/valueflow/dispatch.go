package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// bound is a function together with the values that it is called with.
type bound struct {
	unit     *ir.Unit // the one that callee belongs to
	callee   *ir.Callee
	args     []*Value
	captured []*Value
	guessed  bool // by its type or by the name of a field, and not seen to get here
}

// functions lists what a call of a function value may reach.
func (t *builder) functions(fn *Value, args []*Value, at Point) []bound {
	var targets []bound
	for _, leaf := range fn.Leaves() {
		if gap := leaf.limitBehind(); gap != nil && !catalog.Cancellers.Has(fn.Type.Name) {
			t.hide(tristate.Gap{At: at.Pos(), Cause: gap.Cause, What: at.Name()})
		}
		switch leaf.Is {
		case Function:
			b := bound{unit: leaf.target.Unit, callee: leaf.target.Callee, args: args, captured: leaf.Args}
			if leaf.target.Bound {
				b.args, b.captured = append(slices.Clip(leaf.Args), args...), nil
			}
			targets = append(targets, t.resolve(b, at, 0)...)
		case Initial:
			all, held := t.stored(leaf)
			for _, stored := range all {
				b := bound{unit: stored.Unit, callee: stored.Callee, args: args, guessed: held == leaf}
				if stored.Bound {
					b.args = append([]*Value{holderOf(held, stored.Callee, at)}, args...)
				}
				targets = append(targets, t.resolve(b, at, 0)...)
			}
		}
	}
	return targets
}

// holderOf returns the receiver of a method that is kept in a field: the struct with that field, if the method is its own.
func holderOf(held *Value, method *ir.Callee, at Point) *Value {
	typ := &ir.Type{Shape: ir.Pointer, Name: ir.PackageOf(method.ID)}
	if method.Iface > 0 {
		typ = anyType
	}
	if typ.Name != ir.PackageOf(held.Text) {
		return made(&Value{Is: Input, Type: typ, At: at})
	}
	l := held.From[0]
	return &Value{Is: Address, Type: typ, At: at, Locs: []Loc{{l.Object, l.Path.Parent()}}}
}

// resolve turns a call through an interface into calls of methods: the catalogue comes first, then the
// receiver's type where it is known, then every implementation in sight.
func (t *builder) resolve(b bound, at Point, depth int) []bound {
	op := &b.callee.Effect
	catalogued := op.Role != catalog.Unknown && !op.Is(catalog.Weak)
	if b.callee.Iface == 0 || catalogued || len(b.args) == 0 || at.Limit(tristate.Embeddings, depth) != nil {
		return []bound{b}
	}
	var targets []bound
	add := func(target ir.Target, recv *Value) {
		for _, e := range target.Via {
			recv = t.embedded(recv, field.Path(e.Path), &target.Unit.Types[e.Type], at)
		}
		next := bound{unit: target.Unit, callee: target.Callee, args: append([]*Value{recv}, b.args[1:]...), guessed: b.guessed}
		targets = append(targets, t.resolve(next, at, depth+1)...)
	}
	recv := t.hooked(b.args[0], at)
	types, receivers := concrete(recv)
	open := slices.Index(types, "")
	hasMore := open >= 0 && len(types) > 1 && slices.ContainsFunc(receivers[open].Leaves(), isUnseenItem)
	for i, name := range types {
		if target, ok := t.Library.Method(name, b.callee.Name); ok {
			known := receivers[i]
			if hasMore {
				known = retyped(known, known.Type, at)
				known.add(receivers[open], Point{})
			}
			add(target, known)
		}
	}
	isCut := func(v *Value) bool { return v.limitBehind() != nil }
	if open >= 0 && (len(targets) == 0 || hasMore || slices.ContainsFunc(recv.Leaves(), isCut)) {
		b.guessed = true
		for _, target := range t.Library.Implementations(b.unit, b.callee) {
			if !slices.Contains(types, target.Recv) {
				add(target, retyped(b.args[0], &ir.Type{Shape: ir.Pointer, Name: target.Recv}, at))
			}
		}
	}
	if len(targets) == 0 {
		return []bound{b}
	}
	return targets
}

// isUnseenItem reports whether a value was in a list before the pass added to it. A field that the pass sets, by
// contrast, is taken to hold what an earlier pass has put there in the same way.
func isUnseenItem(v *Value) bool { return v.Is == Initial && v.From[0].Path.EndsIn(field.Elem) }

// concrete groups what an interface value may hold by the name of its type, which is empty where it is not known.
func concrete(v *Value) (types []string, values []*Value) {
	var seen Queue
	seen.Add(v)
	for v := range seen.All {
		name := ""
		switch {
		case v.Type.Shape != ir.Interface && v.Is != Opaque:
			name = v.Type.Name
		case v.IsNil():
			continue
		case v.IsChoice():
			seen.Add(v.Args...)
			continue
		case v.Type.Shape != ir.Interface:
			name = v.Type.Name
		}
		if k := slices.Index(types, name); k < 0 {
			types, values = append(types, name), append(values, v)
		} else {
			both := retyped(values[k], v.Type, v.At)
			both.add(v, Point{})
			values[k] = both
		}
	}
	if types == nil {
		return []string{""}, []*Value{v}
	}
	return types, values
}

// embedded steps from a receiver to one of its embedded fields.
func (t *builder) embedded(recv *Value, path field.Path, typ *ir.Type, at Point) *Value {
	switch {
	case recv.Type.Shape == ir.Struct:
		return project(recv, path, typ, 0)
	case typ.Shape == ir.Struct:
		ptr := *typ
		ptr.Shape = ir.Pointer
		return &Value{Is: Address, Type: &ptr, At: at, Locs: sub(recv.Locs, path)}
	}
	return t.load(sub(recv.Locs, path), typ, at, "")
}
