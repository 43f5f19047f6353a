package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// global returns the memory of a package variable. A constant table is filled in on its first use, by a call that
// stands at the start of the root.
func (t *builder) global(name string, typ *ir.Type) *Object {
	if o := t.globals[name]; o != nil {
		return o
	}
	o := &Object{Name: name}
	t.globals[name] = o
	fill := t.Library.Table(name, t.Unit)
	if fill == nil || t.Root.Start().Limit(tristate.TableSize, len(fill.Code)) != nil {
		o.From = &Value{Is: Input, Type: typ, Text: name}
		return o
	}
	stores, calls, compares, was := len(t.Stores), len(t.Calls), len(t.Compares), t.initialising
	c := &Call{At: t.point(t.Root, 0)}
	c.Frames = []*Frame{{Graph: t.Graph, Fn: fill, Parent: t.Root, Call: c, Depth: 1}}
	o.At, o.settled, t.initialising = c.At, true, true
	t.run(c.Frames[0], nil, nil)
	// None of that is the pass's doing.
	t.Stores, t.Calls, t.Compares, t.initialising = t.Stores[:stores], t.Calls[:calls], t.Compares[:compares], was
	for _, s := range o.stores {
		for _, l := range s.Value.Locs {
			if s.Loc.Path == field.Whole && l.Object.Name == "" {
				l.Object.Name = name
			}
		}
	}
	return o
}

// noteTable remembers which field or variable a table was read from, for when one of its entries is called.
func (t *builder) noteTable(v *Value) {
	for _, leaf := range v.Leaves() {
		if leaf.Is == Initial {
			t.tables[leaf.From[0]] = v.Text
		}
	}
}

// stored lists the functions that the program puts where a value was read from. It also returns the field or
// variable itself, which for an entry of a table is the table.
func (t *builder) stored(v *Value) ([]ir.Target, *Value) {
	l := v.From[0]
	for path := l.Path; path != field.Whole && len(t.tables) > 0; {
		path = path.Parent()
		table := Loc{l.Object, path}
		if name := t.tables[table]; name != "" {
			part := ""
			if !l.Path.EndsIn(field.Elem) {
				part = string(l.Path.Last())
			}
			if targets := t.Library.Stored(ir.EntryName(name, part), t.Unit); targets != nil {
				return targets, &Value{Text: name, From: []Loc{table}}
			}
		}
	}
	if v.Text == "" {
		return nil, v
	}
	return t.Library.Stored(v.Text, t.Unit), v
}

// byKey narrows what a lookup in a table may yield to the entry with a constant key.
func byKey(v, m, key *Value) *Value {
	isTable := v.Type.Shape == ir.Function || len(m.Locs) == 1 && m.Locs[0].Object.Name != ""
	if v.Is != Loaded || !isTable {
		return v
	}
	want := key.getConstantLeaves()
	out := &Value{Is: Loaded, Type: v.Type, At: v.At, From: v.From}
	for k, via := range v.Via {
		if via.IsValid() && via.Instr().Op == ir.Put {
			if equal, known := alwaysEqual(want, via.F.values[via.Instr().Args[2]].getConstantLeaves()); known && !equal {
				continue
			}
		}
		out.add(v.Args[k], via)
	}
	if len(out.Args) == 0 || slices.Equal(out.Args, v.Args) {
		return v
	}
	return out
}
