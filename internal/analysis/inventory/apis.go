package inventory

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
)

// API is how the server and kubectl know a kind.
type API struct {
	kindname.Resource
	ShortNames []string
}

// APIs finds that out from the source of the kind's package, as the generators of clients and CRDs do. It is safe for concurrent use.
type APIs struct {
	Files func(pkg string) []string // of the package with an import path, or nil

	packages sync.Map // of *apiPackage, by import path
}

// Of returns the API of a kind, which may be empty.
func (a *APIs) Of(kind string) API {
	pkg, name := ir.PackageOf(kind), catalog.Short(kind)
	if kind == "" {
		return API{Resource: kindname.Unknown}
	}
	known, ok := a.packages.Load(pkg)
	if !ok {
		known, _ = a.packages.LoadOrStore(pkg, readAPIPackage(pkg, a.Files(pkg)))
	}
	p := known.(*apiPackage)
	api := API{kindname.Resource{Group: p.group(), Plural: kindname.Plural(name)}, nil}
	switch {
	case catalog.IsPlaceholder(kind):
		api.Plural = kindname.Any
	case !token.IsExported(name): // a dynamic client's resource
		api.Plural = name
	}
	for _, m := range resourceOption.FindAllStringSubmatch(p.markers[name], -1) {
		if values := strings.FieldsFunc(m[2], isListPunctuation); m[1] == "shortName" {
			api.ShortNames = values
		} else if len(values) > 0 {
			api.Plural = values[0]
		}
	}
	return api
}

var (
	groupMarker    = regexp.MustCompile(`(?m)^\s*\+groupName=(\S*)`)
	resourceMarker = regexp.MustCompile(`(?m)^\s*\+(kubebuilder:resource:|resourceName=).*\n`)
	resourceOption = regexp.MustCompile(`\b(path|resourceName|shortName)=(\{[^}]*\}|[^,\s]+)`)
)

func isListPunctuation(r rune) bool { return strings.ContainsRune(`{}",; `, r) }

// apiPackage is what the source of a package says of its kinds.
type apiPackage struct {
	marked  string            // the group that a marker names, or kindname.Any
	value   ast.Expr          // the Group of its GroupVersion, or nil
	texts   map[string]string // its constants and variables that are given a string
	markers map[string]string // for each type, the markers about its resource
}

func readAPIPackage(pkg string, files []string) *apiPackage {
	p := &apiPackage{marked: kindname.Any, texts: map[string]string{}, markers: map[string]string{}}
	if files == nil { // the kind is named by constants
		p.marked = catalog.GroupOfPackage(pkg)
	}
	for _, name := range files {
		// The loader has reported a file that cannot be parsed.
		if file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution); err == nil {
			p.read(file)
		}
	}
	return p
}

func (p *apiPackage) read(file *ast.File) {
	comments := file.Comments
	for _, decl := range file.Decls {
		// The markers of a type may stand apart from its comment.
		var before strings.Builder
		for ; len(comments) > 0 && comments[0].Pos() < decl.End(); comments = comments[1:] {
			if comments[0].Pos() < decl.Pos() {
				before.WriteString(comments[0].Text())
			}
		}
		if general, ok := decl.(*ast.GenDecl); ok {
			p.readDeclaration(general, before.String())
		}
	}
	for _, c := range file.Comments {
		if c.Pos() > file.Package {
			break
		}
		if m := groupMarker.FindStringSubmatch(c.Text()); m != nil {
			p.marked = m[1]
		}
	}
}

func (p *apiPackage) readDeclaration(decl *ast.GenDecl, comments string) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			p.markers[spec.Name.Name] = strings.Join(resourceMarker.FindAllString(comments, -1), "")
		case *ast.ValueSpec:
			for i, value := range spec.Values[:min(len(spec.Values), len(spec.Names))] {
				if text, ok := stringIn(value); ok {
					p.texts[spec.Names[i].Name] = text
				} else if catalog.GroupVersionVariables.Has(spec.Names[i].Name) {
					p.value = cmp.Or(groupIn(value), p.value)
				}
			}
		}
	}
}

// group prefers what the code registers, which is what its clients send.
func (p *apiPackage) group() string {
	if text, ok := stringIn(p.value); ok {
		return text
	}
	if name, ok := p.value.(*ast.Ident); ok {
		if text, ok := p.texts[name.Name]; ok {
			return text
		}
	}
	return p.marked
}

// groupIn returns the Group of a literal, or nil.
func groupIn(e ast.Expr) ast.Expr {
	if literal, ok := e.(*ast.CompositeLit); ok {
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && "."+types.ExprString(pair.Key) == catalog.GroupField {
				return pair.Value
			}
		}
	}
	return nil
}

func stringIn(e ast.Expr) (string, bool) {
	literal, ok := e.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}
