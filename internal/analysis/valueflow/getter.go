package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
)

// getter carries out a call such as GetLabels. A typed object returns its own map or slice, and an Unstructured a copy.
func (t *builder) getter(c *Call, object *Value) *Value {
	v := t.load(sub(object.Locs, field.Path(c.Effect.Path)), c.typ(), c.At, "")
	if len(v.Locs) == 0 || !catalog.Rebuilt.Has(c.Effect.Path) || !isUntyped(object) {
		return v
	}
	copied := t.copyOf(c, v, false)
	t.Rebuilt = append(t.Rebuilt, copied)
	return copied
}

func isUntyped(object *Value) bool {
	isTyped := func(v *Value) bool { return !v.IsNil() && !catalog.Untyped.Has(v.Type.Name) }
	return !isTyped(object) && !object.IsNil() || object.Locs != nil && !slices.ContainsFunc(object.Leaves(), isTyped)
}
