package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

func (t *builder) read(c *Call) *Value {
	if c.Effect.Is(catalog.MaybeCached) && t.caches(c.Args[0]) {
		c.Effect.Traits |= catalog.Cached
	}
	if c.Effect.Is(catalog.Shared) {
		c.Copier = t.copierFor(c)
	}
	into := c.Arg(c.Effect.Object)
	if into == nil && c.Effect.Is(catalog.Stub) {
		into = sent(c)
	}
	if into == nil || c.typ().Shape == ir.Tuple {
		if c.Effect.Kind == "" && c.Effect.Is(catalog.Shared) {
			if informer := c.Args[0].Only(); informer != nil && informer.Role() == catalog.Informer {
				c.Effect.Kind = informer.Call.Effect.Kind
			}
		}
		return t.yields(c, Fetched)
	}
	if catalog.Untyped.Has(into.Type.Name) {
		c.Effect.Traits &^= catalog.Cached
	}
	if c.Effect.Is(catalog.Cached) && skipsCopy(c) {
		c.Effect.Traits |= catalog.Borrows
	}
	if into.Kind() == "" && len(into.Locs) == 1 {
		into.Locs[0].Object.Kind = kindOfBlank(into.Only())
	}
	c.Effect.Kind = into.Kind()
	t.fill(c, into, &Value{Is: Fetched, Type: structType, At: c.At, Call: c})
	return t.yields(c, Failure)
}

// caches reports whether a controller-runtime reader is taken to read from the cache.
func (t *builder) caches(reader *Value) bool {
	return !slices.ContainsFunc(reader.Leaves(), func(v *Value) bool {
		live := func(s ir.Target) bool { return s.Callee.Effect.Role == catalog.LiveClient }
		switch {
		case v.Role() == catalog.LiveClient:
			return true
		case v.Is == Initial && v.Text != "" && (listed(v.Text, t.Helpers.LiveReaders) || slices.ContainsFunc(t.Library.Stored(v.Text, t.Unit), live)):
			return true
		}
		// A reconciler that embeds its client can be passed as one.
		return !v.Type.Caching && v.Type.Shape == ir.Interface && !v.IsNil()
	})
}

// copierFor returns the method of a type that embeds a lister and copies what it reads, and so may stand behind its interface.
func (t *builder) copierFor(read *Call) *ir.Func {
	if read.Callee == nil || read.Callee.Iface == 0 || read.At.F.Fn.CalleeOf(read.At.I) != read.Callee {
		return nil
	}
	embedded := "." + catalog.Short(ir.PackageOf(read.Callee.ID))
	isLister := func(in ir.Instr) bool { return (in.Op == ir.Field || in.Op == ir.Project) && in.Text == embedded }
	for _, target := range t.Library.Implementations(read.At.F.Fn.Unit.Unit, read.Callee) {
		body := t.Library.Body(target.Callee)
		if isOther := body != nil && body != read.At.F.Fn; isOther && body.Calls(catalog.Copy) && slices.ContainsFunc(body.Code, isLister) {
			return body
		}
	}
	return nil
}
