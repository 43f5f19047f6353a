package errorflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// markOf returns what is known of an instruction's value in block b.
func (x *explorer) markOf(v, b int32, s *state) mark {
	fn := x.f.Fn
	in := &fn.Code[v]
	if m := max(s.get(holder{instr: v}), s.get(holder{instr: v, part: errorPart})); m != unmarked {
		return m
	}
	switch {
	case x.isBox(v, s):
		return isHolder
	case in.Op == ir.Const && (in.Text == "true" || in.Text == "false"):
		return boolMark(in.Text == "true", false)
	case in.Op == ir.Const && in.Text == ir.Nil && fn.TypeOf(v).Shape != ir.Struct:
		return isNil
	case in.Op == ir.Alloc && fn.TypeOf(v).Result:
		return isOtherError // which is to say, not nil
	case fn.TypeOf(v).Error && x.f.Value(v) != nil && x.f.Value(v).IsMadeError():
		return isOtherError
	case fn.TypeOf(v).Error:
		return [...]mark{ir.MaybeNil: unmarked, ir.IsNil: isNil, ir.NotNil: isOtherError}[x.g.Known(v, b)]
	}
	return unmarked
}

// strongest returns the mark of the operand that has most to do with the failure.
func (x *explorer) strongest(in *ir.Instr, s *state) mark {
	m := unmarked
	for _, a := range in.Args {
		m = max(m, s.get(holder{instr: a}), s.get(holder{instr: a, part: errorPart}))
		if x.isBox(a, s) {
			m = max(m, isHolder)
		}
	}
	if !m.caused() {
		return unmarked
	}
	return m
}

// cell returns the local variable at an address, or nil.
func (x *explorer) cell(addr int32) *valueflow.Object {
	if v := x.f.Value(addr); v != nil && len(v.Locs) == 1 && v.Locs[0].Path == "" {
		if o := v.Locs[0].Object; o.From == nil || o.From.Is == valueflow.Input && x.f.Fn.Code[addr].Op == ir.Param && addr >= x.f.Fn.Params {
			return o
		}
	}
	return nil
}

// transfer carries marks through an instruction, and reports whether the path goes on.
func (x *explorer) transfer(i int32, s *state) bool {
	fn := x.f.Fn
	in := &fn.Code[i]
	typ, m := fn.TypeOf(i), x.strongest(in, s)
	switch in.Op {
	case ir.Phi, ir.Const, ir.Global, ir.Alloc:
		return true
	case ir.Store, ir.Put, ir.Send:
		return x.store(i, s)
	case ir.Wait:
		if m = x.receives(in, s); in.Flags&ir.CommaOK != 0 || typ.Shape == ir.Tuple {
			s.yield(i, unmarked, []mark{m})
			return true
		}
	case ir.Extract:
		if m = s.get(holder{instr: in.Args[0], part: in.Ref}); typ.Error {
			m = max(m, s.get(holder{instr: in.Args[0], part: errorPart}))
		}
		if from := fn.Code[in.Args[0]].Op; from == ir.Next || from == ir.Lookup {
			m = element(x.strongest(in, s), typ)
		}
	case ir.Load:
		if cell := x.cell(in.Args[0]); cell != nil && m == unmarked {
			m = s.get(holder{cell: cell})
		} else {
			m = element(m, typ)
		}
	case ir.Project, ir.Lookup:
		m = element(m, typ)
	case ir.Binary:
		m = x.compare(in, s)
	case ir.Not:
		m = x.markOf(in.Args[0], in.Block, s)
		if value, known := m.truth(); known {
			m = boolMark(!value, m.caused())
		}
	case ir.Assert:
		if m.isError() && in.Flags&ir.CommaOK != 0 {
			// Like errors.As, this asks for one particular error; a conflict may be the one.
			s.yield(i, unmarked, []mark{m, map[bool]mark{true: isText, false: isCausedFalse}[x.conflict && m == isIntact]})
			return true
		}
	case ir.Pack, ir.Append:
		if m.carries() {
			m = isHolder
		} else if in.Op == ir.Append && s.reactive() {
			m = isText
		}
	case ir.Field, ir.Index, ir.Alias, ir.Next:
	default:
		m = min(m, isText)
	}
	s.set(holder{instr: i}, m)
	return true
}

// element returns the mark of a part of something marked.
func element(m mark, typ *ir.Type) mark {
	switch {
	case m.carries() && typ.Error:
		return isIntact
	case m.carries() && typ.Shape > ir.Bool:
		return isHolder
	}
	return min(m, isText)
}

func (x *explorer) compare(in *ir.Instr, s *state) mark {
	a, b := x.markOf(in.Args[0], in.Block, s), x.markOf(in.Args[1], in.Block, s)
	other := &x.f.Fn.Code[in.Args[1]]
	if b > a {
		a, b, other = b, a, &x.f.Fn.Code[in.Args[0]]
	}
	switch equality := in.Text == "==" || in.Text == "!="; {
	case equality && (a.isError() || a == isHolder):
		return boolMark(in.Text == "!=", true)
	case equality && b == isNil && (a == isNil || a == isOtherError):
		return boolMark((a == isNil) == (in.Text == "=="), false)
	case equality && a == isCausedNil && b == isNil:
		return boolMark(in.Text == "==", true)
	case a == isCount && other.Text == "0" && (equality || in.Text == ">"):
		return boolMark(in.Text != "==", true)
	case a.caused() || s.reactive() && in.Text == "+":
		return isText
	}
	return unmarked
}

func (x *explorer) store(i int32, s *state) bool {
	fn := x.f.Fn
	in := &fn.Code[i]
	own := x.markOf(in.Args[1], in.Block, s)
	m := s.because(own, fn, in.Args[1])
	base := in.Args[0]
	if cell := x.cell(base); cell != nil && in.Op == ir.Store && fn.TypeOf(in.Args[1]).Shape != ir.Struct {
		if s.get(holder{cell: cell}).isError() && m <= isNil && !s.reactive() && cell.At.F != x.f && cell.At.Instr().Flags&ir.IsResult != 0 {
			if fn.LoadsBefore(i) { // the new value may well be made from it
				x.escape(x.point(i), s)
				return false
			}
			x.Erased = x.point(i)
		}
		s.set(holder{cell: cell}, m)
		return true
	}
	if addr := &fn.Code[base]; addr.Op == ir.Field && slices.Contains(catalog.RequeueFields, addr.Text) && s.reactive() {
		x.end(Requeues, x.point(i), s)
		return false
	}
	if s.reactive() {
		x.caused[x.point(i)] = true
	}
	base = fn.Base(base)
	local := fn.Code[base].Op == ir.Alloc && in.Op != ir.Send
	switch {
	case !m.caused() || fn.TypeOf(base).Result:
	case own.carries() && x.handsOver(i, own, s):
	case own.carries() && local && fn.TypeOf(base).Error:
		s.set(holder{instr: base}, isIntact)
	case own.carries() && local:
		s.set(holder{instr: base}, isHolder)
	case local:
		s.logged = s.logged || own.caused()
		s.set(holder{instr: base}, max(isText, s.get(holder{instr: base})))
	case own.carries() || !x.inObject(in.Args[0]) && (x.depth == 0 || own != isText && !s.logged):
		// Whoever reads that place may act on it.
		x.escape(x.point(i), s)
		return false
	default:
		s.logged = true
	}
	return true
}

// inObject reports whether an address lies in an API object or in a status, where an error is merely on record.
func (x *explorer) inObject(addr int32) bool {
	fn := x.f.Fn
	for a := addr; fn.Code[a].Op == ir.Field; a = fn.Code[a].Args[0] {
		if name := fn.TypeOf(fn.Code[a].Args[0]).Name; catalog.StatusTypes.Has(name) {
			return true
		}
	}
	v := x.f.Value(addr)
	return v != nil && slices.ContainsFunc(v.Locs, func(l valueflow.Loc) bool { return l.Object.Kind != "" })
}
