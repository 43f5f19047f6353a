package valueflow

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/term"
)

// describeAll puts the comparisons of a witness into words. It omits those on values that the source does not name, and
// that a call succeeds.
func (e *evaluator) describeAll(comparisons []term.ID) (descriptions []string) {
	for _, comparison := range comparisons {
		if text := e.describeComparison(comparison); text != "" && !slices.Contains(descriptions, text) {
			descriptions = append(descriptions, text)
		}
	}
	return descriptions
}

func (e *evaluator) describeComparison(comparison term.ID) string {
	choose := func(positive, negated string) string {
		if comparison.IsNegated() {
			return negated
		}
		return positive
	}
	n := e.Node(comparison)
	x, typ := e.describeTerm(n.X)
	y, _ := e.describeTerm(n.Y)
	switch {
	case x == "" || y == "":
		return ""
	case n.Op == term.OpLess:
		return x + choose(" < ", " >= ") + y
	case !e.IsConstant(n.Y):
		return x + choose(" equals ", " differs from ") + y
	case n.Y != term.Zero:
		return x + choose(" is ", " is not ") + y
	case typ.Error:
		return choose("", x+" fails")
	case typ.Shape == ir.Bool:
		return x + choose(" is false", " is true")
	case typ.Integer:
		return x + choose(" is 0", " is not 0")
	case typ.Text || typ == sliceType:
		return x + choose(" is empty", " is not empty")
	}
	return x + choose(" is unset", " is set")
}

// describeTerm returns how the source would name x, or "", and its type.
func (e *evaluator) describeTerm(x term.ID) (string, *ir.Type) {
	if n, ok := e.AsInteger(x); ok {
		return strconv.FormatInt(n, 10), scalarType
	}
	if s, ok := e.AsString(x); ok {
		return strconv.Quote(s), scalarType
	}
	if origin := e.origins[x]; origin != nil {
		return e.describeValue(origin.value)
	}
	switch n := e.Node(x); n.Op {
	case term.OpLength:
		if name, _ := e.describeTerm(n.X); name != "" {
			return "len(" + name + ")", &ir.Type{Integer: true}
		}
	case term.OpApply:
		function := e.Node(n.X)
		if function.Op != term.OpApply {
			break
		}
		if symbol, _ := e.AsSymbol(function.X); symbol == elementsSymbol {
			name, _ := e.describeTerm(n.Y)
			return name, sliceType
		}
		// An entry of a map, under a constant key.
		if key, ok := e.AsString(n.Y); ok && e.Node(function.X).Op == term.OpAtom {
			if name, typ := e.describeTerm(function.X); name != "" {
				return fmt.Sprintf("%s[%q]", name, key), typ
			}
		}
	}
	return "", scalarType
}

func (e *evaluator) describeValue(v *Value) (string, *ir.Type) {
	switch {
	case v == nil || !v.At.IsValid():
	case v.Is == Failure || v.Is == Joined && v.Type.Error:
		return v.At.Spelling(), errorType
	case v.Is == Input:
		return v.Text, v.Type
	case len(v.From) == 1:
		return describeLocation(v.From[0]), v.Type
	case v.Call != nil && v.Call.Result == v && v.Call.At.Spelling() != "":
		return v.Call.At.Spelling() + "(" + describeArguments(v.Call) + ")", v.Type
	}
	return "", scalarType
}

// describeArguments names the one argument that best tells calls apart: a constant string, or else a field.
func describeArguments(c *Call) string {
	arguments, name := c.Operands(), ""
	for _, a := range slices.Backward(arguments) {
		if text, ok := a.Const(); ok && a.Type.Text {
			name = strconv.Quote(text)
			break
		}
		if locations := a.Places(); len(locations) > 0 && locations[0].Object.Kind != "" {
			name = describeLocation(locations[0])
		}
	}
	switch {
	case len(arguments) == 0:
		return ""
	case name == "":
		return "..."
	case len(arguments) > 1:
		return name + ", ..."
	}
	return name
}

// describeLocation names a field by its path, after the kind of its object or the name of its variable.
func describeLocation(l Loc) string {
	owner := catalog.Short(l.Object.Kind)
	switch from := l.Object.From; {
	case owner != "" && l.Path.Under(field.Items):
		owner += "List"
	case owner == "" && from != nil && from.Is == Input:
		owner = catalog.Short(from.Text)
	}
	if l.Path.Plain() == field.Whole || owner == "" {
		return owner + l.Path.Spell()
	}
	return owner + "." + l.Path.Spell()
}
