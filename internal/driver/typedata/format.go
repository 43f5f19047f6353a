// Package typedata turns the types of a package into bytes and back, which costs a fraction of
// parsing and checking its declarations again. Positions are not kept.
//
// The data holds one package's declarations and names those of others, so each type exists once
// in a run. The format of go/gcexportdata repeats all that a package leads to, which for the
// Kubernetes clients is most of the graph. Only the build that wrote the data can read it.
package typedata

import "go/types"

// A tag starts each object and each type.
const (
	tagConst = iota
	tagVar
	tagFunc
	tagTypeName

	tagSeen // by number: the predeclared types, and then the others as they are completed or declared
	tagImported
	tagNamed
	tagAlias
	tagInstance
	tagPointer
	tagSlice
	tagArray
	tagMap
	tagChan
	tagStruct
	tagSignature
	tagInterface
	tagUnion
)

// predeclared are the types that belong to no package.
var predeclared = func() []types.Type {
	var all []types.Type
	for _, t := range types.Typ {
		all = append(all, t)
	}
	for _, name := range types.Universe.Names() {
		if obj, ok := types.Universe.Lookup(name).(*types.TypeName); ok {
			all = append(all, obj.Type(), obj.Type().Underlying())
		}
	}
	return all
}()
