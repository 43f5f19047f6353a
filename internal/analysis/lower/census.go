package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
)

// census is what the package as a whole does to its fields and variables, which no single function can tell.
type census struct {
	assigned map[*types.Var]bool  // fields that get a value after their struct is made
	changed  map[*ssa.Global]bool // variables that anything but their initialiser may change
	callers  map[*ssa.Function][]*ssa.CallCommon
	fillers  []ssa.Instruction // the stores that may put functions in a table
}

// takeCensus looks at some functions and at their closures.
func (l *lowerer) takeCensus(funcs []*ssa.Function) {
	var operands []*ssa.Value
	for _, fn := range funcs {
		if fn == nil {
			continue
		}
		// What a test does to the code under test says nothing of that code.
		isTest := l.isTestCode(fn.Pos())
		for _, blk := range fn.Blocks {
			for _, in := range blk.Instrs {
				l.noteFields(in, isTest)
				if !isTest {
					operands = in.Operands(operands[:0])
					l.noteVariables(in, operands)
					l.noteTables(in)
				}
			}
		}
		l.takeCensus(fn.AnonFuncs)
	}
}

func (l *lowerer) noteFields(in ssa.Instruction, isTest bool) {
	var assign func(field *types.Var)
	assignAll := func(t types.Type) {
		if s, ok := t.Underlying().(*types.Struct); ok {
			for field := range s.Fields() {
				assign(field)
			}
		}
	}
	assign = func(field *types.Var) {
		if field = field.Origin(); field.Pkg() != l.Types || l.assigned[field] {
			return
		}
		if !isTest || l.isTestCode(field.Pos()) {
			l.assigned[field] = true
			assignAll(field.Type())
		}
	}
	switch in := in.(type) {
	case *ssa.Store:
		if !initialises(in) {
			assignAll(in.Val.Type())
		}
	case *ssa.FieldAddr:
		if field := fieldOf(in.X.Type(), in.Field); field != nil && field.Pkg() == l.Types && !isSettled(in) {
			assign(field)
		}
	}
}

func (l *lowerer) noteVariables(in ssa.Instruction, operands []*ssa.Value) {
	for _, op := range operands {
		if g, ok := (*op).(*ssa.Global); ok && (!keeps(in, g) || changesEntries(in)) {
			l.changed[g] = true
		}
	}
}

// addChanges lists the variables of other packages that this one changes.
func (l *lowerer) addChanges() {
	for g := range l.changed {
		if g.Pkg.Pkg != l.Types {
			l.unit.Changes = append(l.unit.Changes, globalName(g))
		}
	}
	slices.Sort(l.unit.Changes)
}

// changesEntries reports whether an instruction reads a map or slice, of which an entry is then set or removed.
func changesEntries(in ssa.Instruction) bool {
	load, ok := in.(*ssa.UnOp)
	return ok && slices.ContainsFunc(*load.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.MapUpdate:
			return use.Map == load
		case *ssa.IndexAddr:
			return !isSettled(use)
		case *ssa.Call:
			builtin, ok := use.Call.Value.(*ssa.Builtin)
			return ok && use.Call.Args[0] == load && catalog.ChangesEntries.Has("builtin."+builtin.Name())
		}
		return false
	})
}

// isSettled reports whether the memory at an address gets its value where it is made, and is only read after that.
func isSettled(addr ssa.Value) bool {
	return !slices.ContainsFunc(*addr.Referrers(), func(use ssa.Instruction) bool { return !keeps(use, addr) })
}

// keeps reports whether one use of an address leaves the memory as it was made.
func keeps(use ssa.Instruction, addr ssa.Value) bool {
	switch use := use.(type) {
	case *ssa.UnOp:
		return use.Op == token.MUL
	case *ssa.FieldAddr:
		return isSettled(use)
	case *ssa.IndexAddr:
		return isSettled(use)
	case *ssa.Store:
		return use.Val != addr && initialises(use)
	case *ssa.MakeClosure:
		return isSettled(use.Fn.(*ssa.Function).FreeVars[slices.Index(use.Bindings, addr)])
	}
	return false
}

// initialises reports whether a store gives new memory its first value.
func initialises(store *ssa.Store) bool {
	switch base := baseOf(store.Addr).(type) {
	case *ssa.Global:
		return store.Parent() == base.Pkg.Func("init")
	case *ssa.Alloc:
		return base.Block() == store.Block() || store.Addr == base && comesFirst(store, base)
	}
	return false
}

// comesFirst reports whether a store precedes every other use of its variable, as that to a loop's variable does.
func comesFirst(store *ssa.Store, variable *ssa.Alloc) bool {
	blk := store.Block()
	earlier := blk.Instrs[:slices.Index(blk.Instrs, ssa.Instruction(store))]
	return !slices.ContainsFunc(*variable.Referrers(), func(use ssa.Instruction) bool {
		return !blk.Dominates(use.Block()) || slices.Contains(earlier, use)
	})
}

// baseOf returns the pointer that an address is an offset from.
func baseOf(addr ssa.Value) ssa.Value {
	for {
		switch a := addr.(type) {
		case *ssa.FieldAddr:
			addr = a.X
		case *ssa.IndexAddr:
			addr = a.X
		default:
			return addr
		}
	}
}

// fieldOf returns a field of a struct or of a pointer to one, or nil for a type parameter.
func fieldOf(t types.Type, i int) *types.Var {
	if s, ok := pointee(t).Underlying().(*types.Struct); ok {
		return s.Field(i)
	}
	return nil
}

// isFinal reports whether a field is the package's own, and is set only where its struct is made.
func (l *lowerer) isFinal(t types.Type, i int) bool {
	field := fieldOf(t, i)
	return field != nil && field.Pkg() == l.Types && !l.assigned[field.Origin()] && !l.syntax.generated[l.Fset.File(field.Pos())]
}
