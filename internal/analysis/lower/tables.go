package lower

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// A table in a package variable that nothing changes gets a function of its own, which fills it in. Of any other
// table, in a variable or a field, only the functions that are put in it are noted.

// addInitialisers cuts the package's initialiser into one function for each constant table.
func (l *lowerer) addInitialisers(init *ssa.Function) {
	place := map[ssa.Instruction]int{}
	stores := map[*ssa.Global][]ssa.Instruction{}
	var tables []*ssa.Global
	for _, blk := range init.Blocks {
		for _, in := range blk.Instrs {
			place[in] = len(place)
			store, ok := in.(*ssa.Store)
			if !ok {
				continue
			}
			if g, ok := baseOf(store.Addr).(*ssa.Global); ok && l.isConstantTable(g) {
				if stores[g] == nil {
					tables = append(tables, g)
				}
				stores[g] = append(stores[g], store)
			}
		}
	}
	for _, g := range tables {
		f := &ir.Func{ID: globalName(g), Name: g.Name(), Pos: source.Span(l.Fset, g.Pos(), g.Pos())}
		code := l.needs(stores[g])
		if slices.ContainsFunc(code, setsEntry) {
			slices.SortFunc(code, func(a, b ssa.Instruction) int { return cmp.Compare(place[a], place[b]) })
			(&body{lowerer: l, fn: init, f: f}).lowerLine(code)
			l.unit.Tables = append(l.unit.Tables, f)
		}
	}
}

func (l *lowerer) isConstantTable(g *ssa.Global) bool {
	if l.changed[g] || g.Object() == nil || l.isTestCode(g.Pos()) {
		return false
	}
	switch t := pointee(g.Type()); t.Underlying().(type) {
	case *types.Slice, *types.Map, *types.Array:
		return true
	case *types.Struct: // an exported one may be a set of options that a command fills in
		return !g.Object().Exported() && catalog.KindIn(t) == ""
	case *types.Interface:
		return catalog.EncoderOptionTypes.Has(catalog.TypeName(t))
	}
	return false
}

// setsEntry tells a table from a map or list that starts out empty, and so is surely filled later.
func setsEntry(in ssa.Instruction) bool {
	switch in.(type) {
	case *ssa.IndexAddr, *ssa.FieldAddr, *ssa.MapUpdate, *ssa.Call:
		return true
	}
	return false
}

// needs returns some stores with all that goes into their values, or nil if that involves a branch or the API.
func (l *lowerer) needs(stores []ssa.Instruction) []ssa.Instruction {
	var code []ssa.Instruction
	seen := map[ssa.Instruction]bool{}
	add := func(list ...ssa.Instruction) {
		for _, in := range list {
			if !seen[in] {
				seen[in], code = true, append(code, in)
			}
		}
	}
	add(stores...)
	for i := 0; i < len(code); i++ {
		switch in := code[i].(type) {
		case *ssa.Phi:
			return nil
		case *ssa.Call:
			if id, ok := l.callCallee(&in.Call); ok && doesByRole[l.unit.Callees[id].Effect.Role]&^ir.Mutates != 0 {
				return nil
			}
		case *ssa.Alloc, *ssa.MakeMap, *ssa.FieldAddr, *ssa.IndexAddr:
			add(*in.(ssa.Value).Referrers()...)
		}
		for _, op := range code[i].Operands(nil) {
			if in, ok := (*op).(ssa.Instruction); ok {
				add(in)
			}
		}
	}
	return code
}

// isTable reports whether a type is a slice or map of functions, or of structs that hold one.
func isTable(t types.Type) bool {
	var elem types.Type
	switch t := t.Underlying().(type) {
	case *types.Slice:
		elem = t.Elem()
	case *types.Map:
		elem = t.Elem()
	default:
		return false
	}
	if s, ok := pointee(elem).Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			if isFunc(field.Type()) {
				return true
			}
		}
	}
	return isFunc(elem)
}

func isFunc(t types.Type) bool { _, is := t.Underlying().(*types.Signature); return is }

func (l *lowerer) noteTables(in ssa.Instruction) {
	if call, ok := in.(*ssa.Call); ok {
		if callee := l.ownCallee(&call.Call); callee != nil {
			l.callers[callee] = append(l.callers[callee], &call.Call)
		}
	} else if name, _ := filled(in); name != "" {
		l.fillers = append(l.fillers, in)
	}
}

// ownCallee returns the function that a call names, if its body is in this package.
func (l *lowerer) ownCallee(call *ssa.CallCommon) *ssa.Function {
	callee := call.StaticCallee()
	if callee == nil {
		return nil
	}
	if callee = cmp.Or(callee.Origin(), callee); len(callee.Blocks) == 0 {
		return nil
	}
	return callee
}

// filled names the table that an instruction sets, or sets an entry of, and returns the value.
func filled(in ssa.Instruction) (table string, value ssa.Value) {
	holder := func(addr ssa.Value) string {
		if !isTable(pointee(addr.Type())) {
			return ""
		}
		return holderName(addr)
	}
	loaded := func(v ssa.Value) string {
		if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
			return holder(load.X)
		}
		return ""
	}
	switch in := in.(type) {
	case *ssa.MapUpdate:
		return loaded(in.Map), in.Value
	case *ssa.Store:
		if elem, ok := in.Addr.(*ssa.IndexAddr); ok {
			return loaded(elem.X), in.Val
		}
		return holder(in.Addr), in.Val
	}
	return "", nil
}

// bindTables notes the functions that go into each table.
func (l *lowerer) bindTables() {
	seen := map[entry]bool{}
	for _, in := range l.fillers {
		table, value := filled(in)
		l.bindEntry(entry{table: table, value: value}, seen)
	}
}

// entry is a value on its way into a table, or into one field of the table's elements.
type entry struct {
	table, field string
	value        ssa.Value
}

// bindEntry follows a value back to the functions in it, through literals, appends, results and arguments.
func (l *lowerer) bindEntry(e entry, seen map[entry]bool) {
	if seen[e] {
		return
	}
	seen[e] = true
	follow := func(values ...ssa.Value) {
		for _, v := range values {
			l.bindEntry(entry{e.table, e.field, v}, seen)
		}
	}
	if isFunc(e.value.Type()) && l.bind(ir.EntryName(e.table, e.field), e.value) {
		return
	}
	switch v := unconverted(e.value).(type) {
	case *ssa.Slice:
		follow(v.X)
	case *ssa.Phi:
		follow(v.Edges...)
	case *ssa.UnOp:
		if variable, ok := v.X.(*ssa.Alloc); ok {
			follow(variable)
		}
	case *ssa.Parameter:
		k := slices.Index(v.Parent().Params, v)
		for _, call := range l.callers[v.Parent()] {
			if len(call.Args) == len(v.Parent().Params) {
				follow(call.Args[k])
			}
		}
	case *ssa.Call:
		if callee := l.ownCallee(&v.Call); callee != nil {
			for _, blk := range callee.Blocks {
				if ret, ok := blk.Instrs[len(blk.Instrs)-1].(*ssa.Return); ok {
					follow(ret.Results[0])
				}
			}
		} else if isTable(v.Type()) { // append, or the like of slices.Concat
			follow(v.Call.Args...)
		}
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.IndexAddr, *ssa.FieldAddr:
		for _, use := range *v.Referrers() {
			switch use := use.(type) {
			case *ssa.IndexAddr:
				follow(use)
			case *ssa.FieldAddr:
				l.bindEntry(entry{e.table, fieldPath(use.X.Type(), use.Field), use}, seen)
			case *ssa.MapUpdate:
				follow(use.Value)
			case *ssa.Store:
				follow(use.Val)
			}
		}
	}
}
