package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// A loop that acts on a list which the trace has filled runs its body once for each thing that may be in the list, so
// that each keeps its type and its constants. The rounds are alternatives: none sees what another does.

// round is one copy of a loop's body.
type round struct {
	item   *Value
	items  *Value
	cursor int32 // the instruction that yields the index, or the map's next entry
	began  Point
	number int
	isLast bool
}

// itemPart is what the address of a round's item, or of a field in it, refers to.
type itemPart struct {
	*round
	path field.Path
}

// unroll gives the loop whose header has just run a round for each of its items, if it acts on them and they differ.
func (t *builder) unroll(f *Frame, header int32) {
	fn := f.Fn
	if !slices.ContainsFunc(fn.Blocks[header].Preds, func(p int32) bool { return p >= header }) {
		return
	}
	loop, branch := fn.Graph().LoopOf(header), fn.Last(header, ir.If)
	if loop == nil || loop.Header != header || loop.Over < 0 || branch < 0 || f.values[loop.Over] == nil {
		return
	}
	items, test := f.values[loop.Over], &fn.Code[fn.Code[branch].Args[0]]
	if len(test.Args) == 0 || !slices.ContainsFunc(items.Locs, isFilledHere) {
		return
	}
	body, cursor, at := fn.Body(header), test.Args[0], f.endOf(header)
	typ := t.itemType(fn, body, cursor)
	if typ == nil || !t.acts(fn, body) {
		return
	}
	all := itemsOf(items, typ, at)
	if len(all) < 2 || at.Limit(tristate.Rounds, len(all)) != nil || at.Limit(tristate.Unrolled, len(fn.Blocks)+len(all)*len(body)) != nil {
		return
	}
	unrolled := t.Library.Unroll(fn, header, len(all))
	f.become(unrolled.Func)
	for k, it := range all {
		r := &round{item: it.value, items: items, cursor: cursor, began: at, number: k, isLast: k == len(all)-1}
		f.require(unrolled.Entries[k], &premise{at: at, edge: ir.Edge{Block: header, Taken: true}, ways: it.ways, round: r})
	}
}

func isFilledHere(l Loc) bool { return l.Object.From == nil || l.Object.From.Is == Packed }

// become has the frame go on in an unrolled form of its function.
func (f *Frame) become(fn *ir.Func) {
	f.values = append(f.values, make([]*Value, len(fn.Code)-len(f.values))...)
	f.exits = append(f.exits, make([]uint8, len(fn.Blocks)-len(f.exits))...)
	f.ends = append(f.ends, make([]int32, len(fn.Blocks)-len(f.ends))...)
	// Premises that wait for their blocks are kept by the edges that lead there.
	waiting := map[int32]*premise{}
	for _, p := range f.required {
		waiting[p.target(fn)] = p
	}
	f.Fn, f.required = fn, waiting
}

// target returns the block of fn that p is a premise of.
func (p *premise) target(fn *ir.Func) int32 {
	b := fn.Target(p.edge)
	if p.round == nil {
		return b
	}
	for range p.round.number {
		b = fn.Blocks[b].Succs[1]
	}
	if !p.round.isLast {
		b = fn.Blocks[b].Succs[0]
	}
	return b
}

// itemType returns the type of the items that a loop's body takes, if it is one that may tell an action or a kind.
func (t *builder) itemType(fn *ir.Func, body []int32, cursor int32) *ir.Type {
	for _, b := range body {
		for i := fn.Blocks[b].Start; i < fn.Blocks[b].End; i++ {
			in, typ := &fn.Code[i], fn.TypeOf(i)
			isItem := func(addr int32) bool { return fn.Code[addr].Op == ir.Index && fn.Code[addr].Args[1] == cursor }
			switch {
			case in.Op == ir.Field && isItem(in.Args[0]):
				typ = &ir.Type{Shape: ir.Struct, Name: fn.TypeOf(in.Args[0]).Name, Kind: fn.TypeOf(in.Args[0]).Kind}
			case in.Op == ir.Load && isItem(in.Args[0]), isEntry(in, cursor):
			default:
				continue
			}
			if !t.tellsApart(typ) {
				return nil
			}
			return typ
		}
	}
	return nil
}

// tellsApart reports whether values of a type may differ in what is to be done with them.
func (t *builder) tellsApart(typ *ir.Type) bool {
	isOwn := typ.Kind == "" && (typ.Name == "" || t.Library.Has(ir.PackageOf(typ.Name)))
	return !typ.Error && (typ.Shape == ir.Interface || isOwn && (typ.Shape == ir.Struct || typ.Shape == ir.Pointer))
}

// isEntry reports whether an instruction takes the value of a map's next entry.
func isEntry(in *ir.Instr, cursor int32) bool {
	return in.Op == ir.Extract && in.Args[0] == cursor && in.Ref == 2
}

// acts reports whether some blocks may write.
func (t *builder) acts(fn *ir.Func, blocks []int32) bool {
	for _, b := range blocks {
		for i := fn.Blocks[b].Start; i < fn.Blocks[b].End; i++ {
			if c := fn.CalleeOf(i); fn.Code[i].Op == ir.CallVar || c != nil && t.mayAct(c) {
				return true
			}
		}
	}
	return false
}

func (t *builder) mayAct(c *ir.Callee) bool {
	if body := t.Library.Body(c); body != nil {
		return mayWrite(body)
	}
	return c.Effect.Role == catalog.Write || c.Iface > 0 && t.Library.Has(c.Pkg)
}

// roundOf returns the round around a point that a cursor belongs to, or nil.
func (p Point) roundOf(cursor int32) *round {
	for q := p.premise(); q != nil && q.at.F == p.F; q = q.next {
		if q.round != nil && q.round.cursor == cursor {
			return q.round
		}
	}
	return nil
}

// isIntact reports whether the list is as it was when the loop began, as far as a point can tell.
func (r *round) isIntact(at Point) bool {
	for _, l := range r.items.Locs {
		for _, s := range slices.Backward(l.Object.stores) {
			if s.At.Before(r.began) {
				break
			}
			if s.Loc.Path.Overlaps(l.Path+field.Elem) && Reaches(s.At, at) {
				return false
			}
		}
	}
	return true
}
