package source

import (
	"go/ast"
	"go/types"
	"slices"
)

// declaration is a package-level function, type, variable or constant.
type declaration struct {
	node     ast.Node
	objects  []types.Object // those that it defines
	function *types.Func    // nil unless it is a function or a method
	uses     []types.Object // of any package

	references []*declaration // in this package; a type refers to its methods, which an interface may call
}

// isExported reports whether another package can name the declaration.
func (d *declaration) isExported() bool {
	if receiver := d.getReceiverType(); receiver != nil && !receiver.Exported() {
		return false
	}
	return slices.ContainsFunc(d.objects, types.Object.Exported)
}

// getReceiverType returns nil unless the declaration is a method.
func (d *declaration) getReceiverType() types.Object {
	if d.function == nil || d.function.Signature().Recv() == nil {
		return nil
	}
	t := types.Unalias(d.function.Signature().Recv().Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

type referenceGraph []*declaration

func buildReferenceGraph(files []*ast.File, info *types.Info) (graph referenceGraph) {
	byObject := map[types.Object]*declaration{}
	add := func(node ast.Node, names ...*ast.Ident) {
		d := &declaration{node: node}
		for _, name := range names {
			if obj := info.Defs[name]; obj != nil {
				d.function, _ = obj.(*types.Func)
				d.objects, byObject[obj] = append(d.objects, obj), d
			}
		}
		for n := range ast.Preorder(node) {
			if id, ok := n.(*ast.Ident); ok && info.Uses[id] != nil {
				d.uses = append(d.uses, info.Uses[id])
			}
		}
		graph = append(graph, d)
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				add(decl, decl.Name)
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					switch spec := spec.(type) {
					case *ast.TypeSpec:
						add(spec, spec.Name)
					case *ast.ValueSpec:
						add(spec, spec.Names...)
					}
				}
			}
		}
	}
	for _, d := range graph {
		for _, obj := range d.uses {
			if method, ok := obj.(*types.Func); ok {
				obj = method.Origin()
			}
			if target := byObject[obj]; target != nil {
				d.references = append(d.references, target)
			}
		}
		if receiver := byObject[d.getReceiverType()]; receiver != nil {
			receiver.references = append(receiver.references, d)
		}
	}
	return graph
}

// findReachable returns the declarations that a root reaches without passing a blocked one, the roots included.
func (graph referenceGraph) findReachable(isRoot, isBlocked func(*declaration) bool) map[*declaration]bool {
	reachable := map[*declaration]bool{}
	var visit func(*declaration)
	visit = func(d *declaration) {
		if !reachable[d] && !isBlocked(d) {
			reachable[d] = true
			for _, next := range d.references {
				visit(next)
			}
		}
	}
	for _, d := range graph {
		if isRoot(d) {
			visit(d)
		}
	}
	return reachable
}
