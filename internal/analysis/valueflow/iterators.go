package valueflow

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// iterated returns the slice or map whose elements an iterator of the library yields, or nil.
func iterated(seq *Value) *Value {
	if seq = seq.Only(); seq != nil && seq.Call.Names(catalog.Iterators) && len(seq.Call.Args[0].Locs) > 0 {
		return seq.Call.Args[0]
	}
	return nil
}

// rangeOver runs the body of a range over an iterator that is not followed.
func (t *builder) rangeOver(c *Call, yield *Value) {
	some := func() *Value { return made(&Value{Is: OrderFree, Type: structType, At: c.At, Args: c.Args[:1]}) }
	if list := iterated(c.Args[0]); list != nil {
		if body := yield.Body(t.Library); body != nil && body.Params > 0 {
			t.rangeOverList(c, list, yield, body, some)
			return
		}
	}
	t.callBack(c, yield, Each, some(), some())
}

// rangeOverList runs the body of a range on the elements of a list. Like any loop's, it runs once for each item
// if it acts on them and they differ.
func (t *builder) rangeOverList(c *Call, list, yield *Value, body *ir.Func, key func() *Value) {
	run := func(item *Value) { t.callBack(c, yield, Each, []*Value{key(), item}[2-body.Params:]...) }
	typ, at := body.TypeOf(body.Params-1), t.point(c.At.F, c.At.I)
	var all []item
	if mayWrite(body) && t.tellsApart(typ) {
		all = itemsOf(list, typ, at)
	}
	if len(all) < 2 || at.Limit(tristate.Rounds, len(all)) != nil {
		run(t.load(sub(list.Locs, field.Elem), typ, at, ""))
		return
	}
	for _, it := range all {
		c.given = &premise{next: c.At.premise(), at: at, ways: it.ways, round: &round{item: it.value, cursor: -1}}
		run(it.value)
	}
	c.given = nil
}

// elementFor returns what a call such as slices.ContainsFunc hands to its function: an element of its first argument.
func (t *builder) elementFor(c *Call, fn *Value) *Value {
	body, list := fn.Body(t.Library), c.Args[0]
	if c.Names(catalog.ListVisitors) && len(list.Locs) > 0 {
		return t.listItem(list, c.At)
	}
	if body != nil && !body.Method && body.Params > 0 && list.Type.Shape == ir.Slice && body.TypeOf(0).Refers() {
		return t.load(sub(list.Locs, field.Elem), body.TypeOf(0), c.At, "")
	}
	return made(&Value{Is: OrderFree, Type: structType, At: c.At, Args: c.Args[:1]})
}

// listItem returns a pointer to an item of an API list, which has the kind of each list that the value may be.
func (t *builder) listItem(list *Value, at Point) *Value {
	v := &Value{Is: Joined, Type: anyType, At: at}
	for _, leaf := range list.Leaves() {
		if leaf.IsNil() {
			continue
		}
		typ, items := anyType, t.load(sub(leaf.Locs, field.Items), sliceType, at, "")
		if kind := leaf.Type.Kind; kind != "" {
			typ = &ir.Type{Shape: ir.Pointer, Name: kind, Kind: kind, Object: true}
		}
		v.add(&Value{Is: Address, Type: typ, At: at, Locs: sub(items.Locs, field.Elem)}, Point{})
	}
	return v
}

// collect gives the result of a call such as slices.Collect the elements that its iterator yields.
func (t *builder) collect(c *Call, result *Value) *Value {
	if !c.Names(catalog.Collectors) || len(result.Locs) != 1 {
		return result
	}
	var source []Loc
	for _, a := range c.Args {
		switch list := iterated(a); {
		case list != nil:
			source = union(source, list.Locs)
		case a.Type.Shape == ir.Slice:
			source = union(source, a.Locs)
		case a.Type.Shape == ir.Function && a.Body(t.Library) != nil && a.Body(t.Library).Params == 1:
			sink := &Value{Is: Opaque, Type: funcType, At: c.At, Locs: []Loc{{Object: &Object{At: c.At}}}, gathers: true}
			t.callBack(c, a, Direct, sink)
			source = union(source, sink.Locs)
		case !a.IsNil():
			return result
		}
	}
	if source != nil {
		result.At = t.point(c.At.F, c.At.I)
		result.Locs = []Loc{{Object: &Object{At: result.At, Source: source}}}
	}
	return result
}

// yieldTo carries out a call of the function that collect hands to an iterator, and returns nil for any other.
func (t *builder) yieldTo(c *Call) *Value {
	sink := c.Args[0].Only()
	if sink == nil || !sink.gathers || len(c.Args) < 2 {
		return nil
	}
	t.store(sub(sink.Locs, field.Elem), &Store{At: t.point(c.At.F, c.At.I), Value: c.Args[len(c.Args)-1], Key: Unknown})
	return truth(true, c.At)
}
