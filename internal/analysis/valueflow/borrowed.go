package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// skipsCopy reports whether a read is told to hand out what the cache holds without copying it.
func skipsCopy(c *Call) bool {
	isTrue := func(v *Value) bool { text, _ := v.Const(); return text == "true" }
	options, _ := c.Rest()
	return slices.ContainsFunc(options, func(o *Value) bool {
		if catalog.NoCopyOption.Has(o.Type.Name) {
			return isTrue(o)
		}
		return catalog.OptionStructs.Has(o.Type.Name) && isTrue(o.Scalar(catalog.NoCopyField, c.At))
	})
}

// ownContent returns what a converter makes of an object that is unstructured already: that object's own map.
// It returns nil for any other call.
func (t *builder) ownContent(c *Call) *Value {
	if !c.Names(catalog.ContentConverters) {
		return nil
	}
	object := c.Operands()[0]
	isDynamic := func(l Loc) bool {
		from := l.Object.From
		return from != nil && from.Call.Names(catalog.GenericListers) && object.Kind() == ""
	}
	if !catalog.Untyped.Has(object.Type.Name) && !slices.ContainsFunc(object.Locs, isDynamic) {
		return nil
	}
	content := t.load(sub(object.Locs, catalog.ContentField), mapType, c.At, "")
	return &Value{Is: Tuple, Type: scalarType, Args: []*Value{content, {Is: Failure, Type: errorType, At: c.At, Call: c}}}
}

var (
	mapType   = &ir.Type{Shape: ir.Map}
	errorType = &ir.Type{Shape: ir.Interface, Error: true}
)
