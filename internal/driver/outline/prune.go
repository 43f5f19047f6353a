package outline

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// Prune removes from the outlines of a package the declarations that nothing exported leads to, and
// then the imports that are left unused. It returns the paths of the other imports. nameOf gives the
// name of the package that an import path stands for.
func Prune(files []*ast.File, nameOf func(path string) string) []string {
	p := pruner{declares: map[string][]declaration{}, kept: map[ast.Node]bool{}, qualifiers: map[qualifier]bool{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			p.index(file, decl)
		}
	}
	// go/types checks types in source order, and can crash on a cycle through such an interface if it enters the cycle at
	// another type than the compiler does. So the types that lead into the cycle stay.
	if slices.ContainsFunc(p.typeSpecs, hasEmbeddingLiteral) {
		p.wanted = append(p.wanted, p.typeSpecs...)
	}
	for len(p.wanted) > 0 {
		last := len(p.wanted) - 1
		d := p.wanted[last]
		p.wanted = p.wanted[:last]
		if !p.kept[d.node] {
			p.kept[d.node] = true
			p.follow(d.file, d.node)
		}
	}

	var paths []string
	for _, file := range files {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			name := nameOf(path)
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if name == "." || p.qualifiers[qualifier{file, name}] {
				p.kept[spec], paths = true, append(paths, path)
			}
		}
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			group, ok := decl.(*ast.GenDecl)
			if !ok || group.Tok == token.CONST {
				return !p.kept[decl]
			}
			group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !p.kept[spec] })
			return len(group.Specs) == 0
		})
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// pruner goes by names alone, so it may keep more than is needed, and never less.
type pruner struct {
	declares   map[string][]declaration // not yet wanted, by name; a method is under its type's
	wanted     []declaration
	typeSpecs  []declaration
	kept       map[ast.Node]bool
	qualifiers map[qualifier]bool
}

type declaration struct {
	file *ast.File
	node ast.Node
}

type qualifier struct {
	file *ast.File
	name string
}

func (p *pruner) index(file *ast.File, decl ast.Decl) {
	add := func(name string, node ast.Node) {
		if token.IsExported(name) {
			p.wanted = append(p.wanted, declaration{file, node})
		} else if name != "_" {
			p.declares[name] = append(p.declares[name], declaration{file, node})
		}
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		add(owner(decl), decl)
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add(spec.Name.Name, spec)
				p.typeSpecs = append(p.typeSpecs, declaration{file, spec})
				if spec.Assign.IsValid() { // methods may be declared through an alias
					p.wanted = append(p.wanted, declaration{file, spec})
				}
			case *ast.ValueSpec:
				var node ast.Node = spec
				if decl.Tok == token.CONST {
					node = decl // constants depend on those before them
				}
				for _, name := range spec.Names {
					add(name.Name, node)
				}
			}
		}
	}
}

// hasEmbeddingLiteral reports whether a type declaration holds an unnamed interface that embeds a type of its package.
func hasEmbeddingLiteral(d declaration) bool {
	spec := d.node.(*ast.TypeSpec)
	for node := range ast.Preorder(spec.Type) {
		if literal, ok := node.(*ast.InterfaceType); ok && (literal != spec.Type || spec.Assign.IsValid()) {
			if slices.ContainsFunc(literal.Methods.List, func(element *ast.Field) bool {
				_, isImported := element.Type.(*ast.SelectorExpr)
				return element.Names == nil && !isImported
			}) {
				return true
			}
		}
	}
	return false
}

// owner returns the name of a function, or of a method's receiver type.
func owner(fn *ast.FuncDecl) string {
	if fn.Recv != nil && len(fn.Recv.List) > 0 {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if id, ok := node.(*ast.Ident); ok {
				return id.Name
			}
		}
	}
	return fn.Name.Name
}

// follow wants all that a node names.
func (p *pruner) follow(file *ast.File, node ast.Node) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if declarations, ok := p.declares[node.Name]; ok {
				p.wanted = append(p.wanted, declarations...)
				delete(p.declares, node.Name)
			}
		case *ast.SelectorExpr:
			if id, ok := node.X.(*ast.Ident); ok {
				p.qualifiers[qualifier{file, id.Name}] = true
			}
			p.follow(file, node.X)
			return false
		case *ast.Field:
			p.follow(file, node.Type)
			return false
		}
		return true
	})
}
