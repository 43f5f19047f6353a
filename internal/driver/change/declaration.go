package change

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// id names a declaration by its folder, since import paths change with the module's.
type id struct{ dir, name string }

// declaration is a function, or a group of types, variables or constants.
type declaration struct {
	id
	file        string
	first, last int32 // lines
	text        string
	callName    string   // a function's name without its receiver
	declares    []string // the functions, types and fields that it gives a name
	words       []word

	inChangedFile bool
}

// word is a token. Comments are none.
type word struct {
	text      string
	kind      token.Token
	line, col int32
}

func parse(name string, text []byte) (found []*declaration) {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, name, string(text), parser.SkipObjectResolution) // what can be read of it will do
	for _, decl := range file.Decls {
		d := &declaration{id: id{dir: filepath.Dir(name)}, file: name, declares: declaredNames(decl)}
		switch fn, isFunc := decl.(*ast.FuncDecl); {
		case isFunc:
			d.name, d.callName = source.FuncName(fn), fn.Name.Name
		case d.declares != nil:
			d.name = d.declares[0]
		default:
			continue // imports
		}
		start, end := fset.PositionFor(decl.Pos(), false), fset.PositionFor(decl.End(), false)
		if end.Offset <= start.Offset {
			continue // the file breaks off in it
		}
		d.first, d.last, d.text = int32(start.Line), int32(end.Line), string(text[start.Offset:end.Offset])
		d.words = scan(d.text, d.first)
		found = append(found, d)
	}
	return found
}

func declaredNames(decl ast.Decl) (names []string) {
	add := func(idents ...*ast.Ident) {
		for _, ident := range idents {
			names = append(names, ident.Name)
		}
	}
	addFields := func(fields *ast.FieldList) {
		for _, field := range fields.List {
			add(field.Names...)
		}
	}
	for node := range ast.Preorder(decl) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(node.Name)
		case *ast.TypeSpec:
			add(node.Name)
		case *ast.ValueSpec:
			if _, isTopLevel := decl.(*ast.GenDecl); isTopLevel {
				add(node.Names...)
			}
		case *ast.StructType:
			addFields(node.Fields)
		case *ast.InterfaceType:
			addFields(node.Methods)
		case *ast.AssignStmt:
			name, isName := node.Lhs[0].(*ast.Ident)
			if _, isClosure := node.Rhs[0].(*ast.FuncLit); isName && isClosure {
				add(name)
			}
		}
	}
	return names
}

func scan(text string, firstLine int32) (words []word) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, []byte(text), nil, 0)
	for pos, kind, literal := s.Scan(); kind != token.EOF; pos, kind, literal = s.Scan() {
		if !kind.IsLiteral() {
			literal = kind.String()
		}
		if at := file.PositionFor(pos, false); kind != token.SEMICOLON {
			words = append(words, word{literal, kind, firstLine + int32(at.Line) - 1, int32(at.Column)})
		}
	}
	return words
}

func (d *declaration) holds(line int32) bool { return d.first <= line && line <= d.last }

// count returns how often a name occurs in d, which may be nil.
func (d *declaration) count(name string) int { return len(d.occurrences(name)) }

// occurrences returns the indexes of the words that spell a name.
func (d *declaration) occurrences(name string) (found []int) {
	if d == nil {
		return nil
	}
	for i, w := range d.words {
		if w.text == name {
			found = append(found, i)
		}
	}
	return found
}

// outline returns the keywords, literals, calls and selected names. It leaves out punctuation, variables, and the
// keyword and name that every function has.
func (d *declaration) outline() (words []string) {
	for i, w := range d.words {
		isSelected := i > 0 && d.words[i-1].kind == token.PERIOD
		isCalled := i+1 < len(d.words) && d.words[i+1].kind == token.LPAREN
		isVariable := w.kind == token.IDENT && !isSelected && !isCalled
		isHead := i == 0 || w.text == d.callName && words == nil
		if !isVariable && !isHead && !w.kind.IsOperator() {
			words = append(words, w.text)
		}
	}
	return words
}

// wordAt returns the index of the word that stands for a place: name, if that is on its line, or else its first.
func (d *declaration) wordAt(pos source.Pos, name string) int {
	first := max(slices.IndexFunc(d.words, func(w word) bool { return w.line > pos.Line || w.line == pos.Line && w.col >= pos.Col }), 0)
	return first + max(slices.IndexFunc(d.words[first:], func(w word) bool { return w.line == pos.Line && w.text == name }), 0)
}

// surroundings returns the profile of the code around a word. What is nearest counts double.
func (d *declaration) surroundings(i int) profile {
	var words []string
	for _, reach := range []int{8, 24} {
		for _, w := range d.words[max(i-reach, 0):min(i+reach+1, len(d.words))] {
			words = append(words, w.text)
		}
	}
	return profileOf(words)
}

// line returns the profile of the line that a word is on.
func (d *declaration) line(i int) profile {
	var words []string
	for _, w := range d.words {
		if w.line == d.words[i].line {
			words = append(words, w.text)
		}
	}
	return profileOf(words)
}

// profile counts the words of some code, and its pairs of neighbouring words.
type profile map[[2]string]int

func profileOf(words []string) profile {
	p := profile{}
	for i, word := range words {
		p[[2]string{word}]++
		if i > 0 {
			p[[2]string{words[i-1], word}]++
		}
	}
	return p
}

// similarity returns the share that two profiles have in common, from 0 to 1.
func (p profile) similarity(q profile) float64 {
	common, all := 0, 0
	for part, n := range p {
		common, all = common+min(n, q[part]), all+n
	}
	for _, n := range q {
		all += n
	}
	return 2 * float64(common) / float64(max(all, 1))
}

// lastName returns the last identifier in a spelling such as "Status().Update" or "apps/v1.Deployment".
func lastName(spelling string) string {
	names := identifier.FindAllString(spelling, -1)
	return strings.Join(names[max(len(names)-1, 0):], "")
}
