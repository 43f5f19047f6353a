package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// findConstants records the unexported package variables that hold constants while the tests run: init, the package's
// initialiser, stores only constants in them, and no function that may run changes them.
func (l *lowerer) findConstants(init *ssa.Function) {
	constants := map[*ssa.Global]ir.Constant{}
	for _, member := range init.Pkg.Members {
		if g, ok := member.(*ssa.Global); ok && g.Object() != nil && !g.Object().Exported() && !l.syntax.generated[l.Fset.File(g.Pos())] {
			constants[g] = ir.Constant{}
		}
	}
	var operands []*ssa.Value
	removeChanged := func(fn *ssa.Function) {
		for _, blk := range fn.Blocks {
			for _, in := range blk.Instrs {
				if store, ok := in.(*ssa.Store); ok {
					if g, ok := baseOf(store.Addr).(*ssa.Global); ok && constants[g] != nil && !recordStore(constants[g], store, fn == init) {
						delete(constants, g)
					}
					if _, isGlobal := store.Val.(*ssa.Global); !isGlobal {
						continue
					}
				}
				operands = in.Operands(operands[:0])
				for _, operand := range operands {
					if g, ok := (*operand).(*ssa.Global); ok && !keeps(in, g) {
						delete(constants, g)
					}
				}
			}
		}
	}
	removeChanged(init)
	for state := range l.attempts {
		removeChanged(state.fn)
	}
	l.unit.SetConstants(nameConstants(constants))
}

// recordStore adds a store of the initialiser to the contents of a variable. It reports whether the variable is still
// constant, which after any other store it is only if that leaves it as it was.
func recordStore(contents ir.Constant, store *ssa.Store, isInitialiser bool) bool {
	path, ok := findFieldPath(store.Addr)
	if !ok || isInitialiser {
		return ok && recordValue(contents, path, store.Val)
	}
	value, isConstant := store.Val.(*ssa.Const)
	if !isConstant {
		return false
	}
	text := constText(value.Value)
	initial, isSet := contents[path]
	return initial == text || !isSet && len(contents) == 0 && (text == ir.Nil || text == "false")
}

// recordValue adds value to contents at path, and reports whether it is a constant or a struct literal of constants.
func recordValue(contents ir.Constant, path string, value ssa.Value) bool {
	switch v := value.(type) {
	case *ssa.Const:
		contents[path] = constText(v.Value)
		return true
	case *ssa.UnOp:
		literal, ok := v.X.(*ssa.Alloc)
		return ok && recordFields(contents, path, literal)
	}
	return false
}

// recordFields is like recordValue for the struct literal, or the field of one, at address.
func recordFields(contents ir.Constant, path string, address ssa.Value) bool {
	return !slices.ContainsFunc(*address.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.FieldAddr:
			return !recordFields(contents, path+fieldPath(use.X.Type(), use.Field), use)
		case *ssa.Store:
			return use.Addr != address || !recordValue(contents, path, use.Val)
		}
		_, isLoad := use.(*ssa.UnOp)
		return !isLoad
	})
}

// findFieldPath returns the path from a variable to address, and whether only fields lead there.
func findFieldPath(address ssa.Value) (path string, ok bool) {
	for {
		switch a := address.(type) {
		case *ssa.FieldAddr:
			path, address = fieldPath(a.X.Type(), a.Field)+path, a.X
		case *ssa.IndexAddr:
			return "", false
		default:
			return path, true
		}
	}
}

func nameConstants(constants map[*ssa.Global]ir.Constant) map[string]ir.Constant {
	byName := make(map[string]ir.Constant, len(constants))
	for g, contents := range constants {
		byName[globalName(g)] = contents
	}
	return byName
}
