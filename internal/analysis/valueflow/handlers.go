package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// handlers runs an informer's event handlers on objects that belong to its cache.
func (t *builder) handlers(c *Call) {
	handler := c.handler()
	if handler == nil {
		return
	}
	for _, event := range catalog.Events {
		fn := retyped(handler.Field(field.Path("."+event+"Func"), c.At), funcType, c.At)
		if method, ok := t.Library.Method(handler.Type.Name, "On"+event); ok && method.Via == nil {
			method.Bound = true
			fn = &Value{Is: Function, Type: funcType, At: c.At, Args: []*Value{handler}, target: &method}
		}
		if event != catalog.UpdateEvent {
			t.callBack(c, fn, Handler, c.cached(anyType))
			continue
		}
		first := len(c.Frames)
		t.callBack(c, fn, Handler, c.cached(anyType), c.cached(anyType))
		c.Predicate = &Predicate{}
		for _, f := range c.Frames[first:] {
			c.Predicate.Parts = append(c.Predicate.Parts, &Predicate{Is: Enqueuer, Frame: f})
		}
	}
}

// cached returns an object of a cache, as a call hands it to a function.
func (c *Call) cached(typ *ir.Type) *Value {
	read := &Call{At: c.At, Effect: catalog.Effect{Role: catalog.Read, Traits: catalog.Cached | catalog.Shared}}
	return made(&Value{Is: Fetched, Type: typ, At: c.At, Call: read})
}

// visit runs a function whose last parameter is an object of a cache.
func (t *builder) visit(c *Call, fn *Value) {
	for _, b := range t.functions(fn, nil, c.At) {
		if body := t.Library.Body(b.callee); body != nil && int(body.Params) > len(b.args) {
			args := make([]*Value, body.Params)
			copy(args, b.args)
			args[body.Params-1] = c.cached(body.TypeOf(body.Params - 1))
			t.enter(c, body, Handler, args, b.captured)
		}
	}
}

func (c *Call) handler() *Value {
	handler := c.Operands()[0].Only()
	if handler != nil && catalog.HoldsHandler(handler.Type.Name) {
		handler = handler.Field(catalog.HandlerField, c.At).Only()
	}
	if handler == nil || handler.Type.Shape == ir.Interface {
		return nil
	}
	return handler
}

// IgnoresUpdates reports whether an OnEvent call registers functions with none for updates among them.
func (c *Call) IgnoresUpdates() bool {
	handler := c.handler()
	return handler != nil && catalog.HandlerFuncs.Has(handler.Type.Name) &&
		!slices.ContainsFunc(handler.Field(catalog.UpdateFuncField, c.At).Leaves(), func(v *Value) bool { return !v.IsNil() })
}
