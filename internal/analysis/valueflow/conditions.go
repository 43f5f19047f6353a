package valueflow

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

var pointerType = &ir.Type{Shape: ir.Pointer}

// element returns a pointer to the element that a search of a list finds, if it finds one.
func (t *builder) element(c *Call, list *Value) *Value {
	v := t.yields(c, Derived, c.Args...)
	if len(list.Locs) > 0 {
		v.Locs = sub(list.Locs, field.Elem)
	}
	return v
}

// conditionHolder returns the struct that has a status's conditions: the status, or one that it embeds.
func (t *builder) conditionHolder(c *Call, status *Value) *Value {
	if setter, ok := t.Library.Method(status.Type.Name, catalog.ConditionsSetter); ok {
		for _, e := range setter.Via {
			status = t.embedded(status, field.Path(e.Path), &setter.Unit.Types[e.Type], c.At)
		}
	}
	return status
}

// editStatus runs the functions of a write that hands each the status of an object which it has read itself.
func (t *builder) editStatus(w *Write) {
	read := &Call{At: w.At, Effect: catalog.Effect{Role: catalog.Read, Traits: catalog.Cached, Kind: w.Kind}, Args: w.Args}
	w.Object = made(&Value{Is: Fetched, Type: &ir.Type{Shape: ir.Pointer, Kind: w.Kind, Object: true}, At: w.At, Call: read})
	status := &Value{Is: Address, Type: pointerType, At: w.At, Locs: sub(w.Object.Locs, field.Status)}
	edits, _ := w.Rest()
	t.callBackAll(w.Call, edits, Mutator, status)
}
