package ir

import "slices"

// Unrolled is a function in which a loop's body stands several times over. Before each copy but the last is a branch
// with the flag Picks, so that every round runs exactly one of them. Blocks and instructions up to the loop's
// header keep their numbers.
type Unrolled struct {
	*Func
	Entries []int32 // the first block of each copy
}

// Source returns the function as it is written, with no loop unrolled.
func (f *Func) Source() *Func {
	if f.source != nil {
		return f.source
	}
	return f
}

// Body lists the blocks that run only after a loop's header has found another item, those that leave the loop included.
func (f *Func) Body(header int32) []int32 {
	g, entry := f.Graph(), f.Blocks[header].Succs[0]
	if entry <= header || len(f.Blocks[entry].Preds) != 1 {
		return nil
	}
	var body []int32
	for b := entry; int(b) < len(f.Blocks); b++ {
		if g.Dominates(entry, b) {
			body = append(body, b)
		}
	}
	return body
}

type unrolling struct {
	f      *Func
	header int32
	copies int
}

// Unroll returns f with so many copies of the body of the loop at header.
func (l *Library) Unroll(f *Func, header int32, copies int) Unrolled {
	key := unrolling{f, header, copies}
	if _, ok := l.unrolled[key]; !ok {
		l.unrolled[key] = key.build()
	}
	return l.unrolled[key]
}

// numbering tells where the blocks and instructions of a function are, as one copy of the body sees them.
type numbering struct{ blocks, code map[int32]int32 }

type unroller struct {
	unrolling
	out    *Func
	shared numbering
	own    []numbering
}

func (key unrolling) build() Unrolled {
	f := key.f
	u := &unroller{unrolling: key, shared: numbering{map[int32]int32{}, map[int32]int32{}}, out: &Func{
		ID: f.ID, Name: f.Name, Recv: f.Recv, Pos: f.Pos, Sig: f.Sig, Params: f.Params, Frees: f.Frees, Entry: f.Entry,
		Does: f.Does, Test: f.Test, Method: f.Method, Unit: f.Unit, source: f.Source(),
		Code: slices.Clone(f.Code[:f.Blocks[0].Start]),
	}}
	body := f.Body(u.header)
	var others, picks, entries []int32
	for b := range int32(len(f.Blocks)) {
		if _, inBody := slices.BinarySearch(body, b); !inBody {
			others = append(others, b)
		}
	}
	u.place(others[:u.header+1], u.shared)
	for k := range u.copies {
		if k < u.copies-1 {
			picks = append(picks, u.addPick())
		}
		u.own = append(u.own, numbering{map[int32]int32{}, map[int32]int32{}})
		u.place(body, u.own[k])
		entries = append(entries, u.own[k].blocks[body[0]])
	}
	u.place(others[u.header+1:], u.shared)

	for _, b := range others {
		u.link(b, 0, u.own)
	}
	for k := range u.copies {
		for _, b := range body {
			u.link(b, k, u.own[k:k+1])
		}
	}
	blocks, from := u.out.Blocks, u.header
	for k, next := range append(picks, entries[u.copies-1]) {
		blocks[from].Succs[min(k, 1)], blocks[next].Preds = next, []int32{from}
		if k < len(picks) {
			blocks[next].Succs, blocks[entries[k]].Preds = []int32{entries[k], 0}, []int32{next}
		}
		from = next
	}
	return Unrolled{u.out, entries}
}

// place copies blocks to the end of the new function, and notes where they are.
func (u *unroller) place(blocks []int32, n numbering) {
	for _, b := range blocks {
		n.blocks[b] = int32(len(u.out.Blocks))
		start := int32(len(u.out.Code))
		for i := u.f.Blocks[b].Start; i < u.f.Blocks[b].End; i++ {
			n.code[i] = int32(len(u.out.Code))
			u.out.Code = append(u.out.Code, u.f.Code[i])
			u.out.Code[n.code[i]].Block = n.blocks[b]
		}
		u.out.Blocks = append(u.out.Blocks, Block{Start: start, End: int32(len(u.out.Code))})
	}
}

func (u *unroller) addPick() int32 {
	b, start := int32(len(u.out.Blocks)), int32(len(u.out.Code))
	test := u.f.Code[u.f.Code[u.f.Last(u.header, If)].Args[0]]
	u.out.Code = append(u.out.Code, Instr{Op: Derive, Block: b, Type: test.Type}, Instr{Op: If, Flags: Picks, Block: b, Args: []int32{start}})
	u.out.Blocks = append(u.out.Blocks, Block{Start: start, End: start + 2})
	return b
}

func (u *unroller) block(n numbering, b int32) int32 {
	if to, ok := n.blocks[b]; ok {
		return to
	}
	return u.shared.blocks[b]
}

func (u *unroller) instr(n numbering, i int32) int32 {
	if i < u.f.Blocks[0].Start {
		return i
	}
	if to, ok := n.code[i]; ok {
		return to
	}
	return u.shared.code[i]
}

// link renumbers the edges and operands of block b in copy k. A predecessor in the body stands for one in each of some copies.
func (u *unroller) link(b int32, k int, from []numbering) {
	n, old := u.own[k], &u.f.Blocks[b]
	blk := &u.out.Blocks[u.block(n, b)]
	for _, s := range old.Succs {
		blk.Succs = append(blk.Succs, u.block(n, s))
	}
	for i := old.Start; i < old.End; i++ {
		in := &u.out.Code[u.instr(n, i)]
		if in.Args = nil; in.Op != Phi {
			for _, a := range u.f.Code[i].Args {
				in.Args = append(in.Args, u.instr(n, a))
			}
		}
	}
	for edge, p := range old.Preds {
		copies := from
		if _, inBody := n.blocks[p]; !inBody {
			copies = from[:1]
		}
		for _, each := range copies {
			blk.Preds = append(blk.Preds, u.block(each, p))
			for i := old.Start; u.f.Code[i].Op == Phi; i++ {
				phi := &u.out.Code[u.instr(n, i)]
				phi.Args = append(phi.Args, u.instr(each, u.f.Code[i].Args[edge]))
			}
		}
	}
}
