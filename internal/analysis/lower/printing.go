package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var verbPattern = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// printsAddress reports whether the call of fmt at a position puts the address of a pointer in its text.
func (s *syntax) printsAddress(pos token.Pos) bool {
	call, ok := s.nodes[pos].(*ast.CallExpr)
	if !ok || call.Ellipsis.IsValid() {
		return false
	}
	sig, ok := s.info.TypeOf(call.Fun).(*types.Signature)
	if !ok || !sig.Variadic() {
		return false
	}
	fixed := sig.Params().Len() - 1
	if len(call.Args) <= fixed {
		return false
	}
	operands := call.Args[fixed:]
	verbs := slices.Repeat([]string{"%v"}, len(operands))
	if strings.HasSuffix(s.spelling(call), "f") {
		format := s.info.Types[call.Args[fixed-1]].Value
		if format == nil || format.Kind() != constant.String {
			return false
		}
		verbs = slices.DeleteFunc(verbPattern.FindAllString(constant.StringVal(format), -1), func(verb string) bool { return verb == "%%" })
	}
	for i, verb := range verbs[:min(len(verbs), len(operands))] {
		if strings.ContainsAny(verb, "[*") {
			return false // the verbs and the operands are not in step
		}
		p := printing{methods: []string{"String", "Error", "Format"}, seen: map[types.Type]bool{}}
		if strings.Contains(verb, "#") {
			p.methods = []string{"GoString", "Format"}
		}
		if strings.ContainsAny(verb, "vds") && p.showsAddress(s.info.TypeOf(operands[i]), true) {
			return true
		}
	}
	return false
}

// printing follows fmt through the type of one operand.
type printing struct {
	methods []string // those by which a value prints itself
	seen    map[types.Type]bool
}

// showsAddress reports whether a value of a type may be printed with an address in it. Only a pointer that is itself
// the operand is followed, and only to a struct, a list or a map.
func (p printing) showsAddress(t types.Type, isOperand bool) bool {
	if t == nil || p.seen[t] {
		return false
	}
	p.seen[t] = true
	methods := types.NewMethodSet(t)
	if slices.ContainsFunc(p.methods, func(name string) bool { return methods.Lookup(nil, name) != nil }) {
		return false
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		_, isBasic := u.Elem().Underlying().(*types.Basic)
		return !isOperand || isBasic || p.showsAddress(u.Elem(), false)
	case *types.Struct:
		for field := range u.Fields() {
			if field.Exported() && p.showsAddress(field.Type(), false) {
				return true
			}
		}
	case *types.Slice:
		return p.showsAddress(u.Elem(), false)
	case *types.Map:
		return p.showsAddress(u.Elem(), false)
	}
	return false
}
