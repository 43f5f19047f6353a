package catalog

import "go/types"

// aliasesOf lists the aliases through which a type comes by a method: those that it is written with, and those that it
// embeds. The outermost comes first.
func aliasesOf(t types.Type, name string) []*types.TypeName {
	switch t := t.(type) {
	case *types.Alias:
		if t.Obj().Pkg() == nil { // any
			return nil
		}
		return append([]*types.TypeName{t.Obj()}, aliasesOf(t.Rhs(), name)...)
	case *types.Pointer:
		return aliasesOf(t.Elem(), name)
	case *types.TypeParam:
		return aliasesOf(t.Constraint(), name)
	case *types.Named:
		if types.IsInterface(t) {
			return aliasesOf(t.Underlying(), name)
		}
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if method(embedded, name) != nil {
				return aliasesOf(embedded, name)
			}
		}
	}
	return nil
}
