package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Program describes a main package that creates a controller-runtime manager.
type Program struct {
	Packages       []string        // the analysed packages that it links, sorted
	ReadYourWrites tristate.Answer // see Package.HasReadYourWrites
}

// HasReadYourWrites answers whether this package or an import enables controller-runtime's read-your-writes consistency.
func (p *Package) HasReadYourWrites() tristate.Answer {
	return tristate.Any(p.fact.units, func(u *unit) tristate.Answer { return u.ReadYourWrites })
}

// describeProgram returns the package's Program, or nil if it is none.
func (p *Package) describeProgram() *Program {
	if p.types.Name() != "main" || !slices.ContainsFunc(p.fact.units, func(u *unit) bool { return u.CreatesManager }) {
		return nil
	}
	program := &Program{ReadYourWrites: p.HasReadYourWrites()}
	for _, u := range p.fact.units {
		program.Packages = append(program.Packages, u.Path)
	}
	return program
}

func createsManager(code *ir.Unit) bool {
	return slices.ContainsFunc(code.Funcs, func(f *ir.Func) bool { return !f.Test && f.Calls(catalog.Manager) })
}

// findReadYourWrites answers whether code, outside tests, sets the option for read-your-writes consistency.
func findReadYourWrites(code *ir.Unit, library *ir.Library) (isEnabled tristate.Answer) {
	for _, f := range slices.Concat(code.Funcs, code.Tables) {
		for i, in := range f.Code {
			if f.Test || in.Op != ir.Store {
				continue
			}
			address := f.Code[in.Args[0]]
			if address.Op != ir.Field || address.Text != catalog.ReadYourWritesField || !catalog.CacheOptions.Has(f.TypeOf(address.Args[0]).Name) {
				continue
			}
			switch pos := f.PosOf(int32(i)); evaluatePointee(f, in.Args[1], library) {
			case tristate.Yes:
				isEnabled = isEnabled.Or(tristate.True(pos, "read-your-writes consistency is enabled here"))
			case tristate.Unknown:
				isEnabled = isEnabled.Or(tristate.Maybe(tristate.Gap{At: pos, Cause: tristate.Untraced, What: catalog.ReadYourWritesField[1:]}))
			}
		}
	}
	return isEnabled
}

// evaluatePointee returns the constant to which the *bool at index pointer in f points. It is No for nil.
func evaluatePointee(f *ir.Func, pointer int32, library *ir.Library) tristate.Truth {
	value := int32(-1)
	switch in := f.Code[pointer]; {
	case in.Op == ir.Const:
		return tristate.No
	case in.Op == ir.Alloc:
		value = findOnlyValue(f, pointer)
	case in.Op == ir.Call && len(in.Args) == 1:
		callee := f.CalleeOf(pointer)
		if callee.Effect.Role == catalog.Pointer || returnsParameterAddress(library.Body(callee)) || returnsParameterAddress(f.Unit.Func(callee.ID)) {
			value = in.Args[0]
		}
	}
	if value < 0 || f.Code[value].Op != ir.Const {
		return tristate.Unknown
	}
	return tristate.Bool(f.Code[value].Text == "true").Truth
}

// findOnlyValue returns the index of the one value that f assigns to a variable, or -1 if it assigns several or passes
// the variable's address to a function.
func findOnlyValue(f *ir.Func, variable int32) int32 {
	value := int32(-1)
	for _, in := range f.Code {
		switch {
		case in.Op == ir.Store && in.Args[0] == variable && value < 0:
			value = in.Args[1]
		case in.Op == ir.Store && in.Args[0] != variable, in.Op == ir.Load, in.Op == ir.Return:
		case slices.Contains(in.Args, variable):
			return -1
		}
	}
	return value
}

// returnsParameterAddress reports whether f, which may be nil, only returns the address of its first parameter.
func returnsParameterAddress(f *ir.Func) bool {
	if f == nil || len(f.Blocks) != 1 {
		return false
	}
	last := f.Code[f.Blocks[0].End-1]
	return last.Op == ir.Return && len(last.Args) == 1 && findOnlyValue(f, last.Args[0]) == 0
}
