package valueflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

func (t *builder) call(f *Frame, i int32) *Call {
	in := &f.Fn.Code[i]
	c := &Call{At: t.point(f, i), Args: t.valuesOf(f, in.Args)}
	var targets []bound
	if in.Op == ir.Call {
		targets = t.resolve(bound{unit: f.Fn.Unit.Unit, callee: f.Fn.CalleeOf(i), args: c.Args}, c.At, 0)
	} else {
		targets = t.functions(c.Args[0], c.Args[1:], c.At)
	}
	hasTargets := targets != nil
	if targets = slices.DeleteFunc(targets, t.isForOtherKind); hasTargets && len(targets) == 0 && in.Op == ir.CallVar {
		c.Result = t.yields(c, OrderFree) // a hook that only other kinds have
		return c
	}
	guesses := 0
	for _, b := range targets {
		if b.guessed {
			guesses++
		}
	}
	if gap := c.At.Limit(tristate.Targets, guesses); gap != nil {
		gap.What, c.cut = c.At.Name(), gap
		targets = slices.DeleteFunc(targets, func(b bound) bool { return b.guessed && !mayWrite(t.Library.Body(b.callee)) })
	}
	mode := Direct
	switch {
	case in.Flags&ir.Spawned != 0:
		mode = Spawned
	case len(targets) > 1, c.cut != nil:
		mode = Alternative
	}
	var results []*Value
	for _, target := range targets {
		if r := t.apply(c, target, mode); r != nil {
			results = append(results, r)
		}
	}
	// What a limit has left out may do anything.
	if c.cut != nil && c.cut.Limit() != nil && len(results) > 0 && c.Effect.Role != catalog.Retry {
		results = append(results, t.opaque(c))
	}
	switch len(results) {
	case 0:
		c.Result = t.opaque(c)
	case 1:
		c.Result = results[0]
	default:
		c.Result = t.either(results, c)
	}
	t.noteKind(c)
	if c.Result.Is == Joined && c.Result.Type == anyType {
		c.Result.Type = c.typ()
	}
	if c.Frames != nil || c.Effect.Role != catalog.Unknown && c.Effect.Role != catalog.Pure {
		if f.calls == nil {
			f.calls = map[int32]*Call{}
		}
		f.calls[i] = c
	}
	return c
}

func (c *Call) typ() *ir.Type { return c.At.F.Fn.TypeOf(c.At.I) }

// either joins the results of the functions that one call may reach.
func (t *builder) either(results []*Value, c *Call) *Value {
	join := func(typ *ir.Type, pick func(*Value) *Value) *Value {
		v := &Value{Is: Joined, Type: typ, At: t.point(c.At.F, c.At.I)}
		for _, r := range results {
			v.add(pick(r), Point{})
		}
		return v
	}
	first := slices.IndexFunc(results, func(r *Value) bool { return r.Is == Tuple })
	if first < 0 {
		if c.typ().Shape == ir.Tuple {
			return results[0]
		}
		return join(c.typ(), func(r *Value) *Value { return r })
	}
	tuple := &Value{Is: Tuple, Type: scalarType}
	for k := range results[first].Args {
		tuple.Args = append(tuple.Args, join(anyType, func(r *Value) *Value {
			if r.Is == Tuple && k < len(r.Args) {
				return r.Args[k]
			}
			return Unknown
		}))
	}
	return tuple
}

// apply carries out a call of one function. It returns nil if nothing is known of it.
func (t *builder) apply(c *Call, b bound, mode Mode) *Value {
	op, body := t.opOf(b.callee), t.Library.Body(b.callee)
	if op.Is(catalog.ByShape) && !op.Is(catalog.Stub) && op.Role != catalog.Expect && body != nil {
		op = catalog.Effect{}
	}
	if op.Role != catalog.Unknown {
		c.Callee, c.Effect, c.Args = b.callee, op, b.args
		return t.library(c)
	}
	if c.Callee == nil {
		c.Callee = b.callee
	}
	writes := len(t.Writes)
	var result *Value
	if hooks := t.hooksFor(c, body, b.args); hooks != nil && mode != Spawned {
		result = t.enterEach(c, body, hooks, b)
	} else if body != nil {
		result = t.enter(c, body, mode, b.args, b.captured)
	}
	if len(t.Writes) == writes && b.callee.Fails && named(b.callee, t.Helpers.StatusSyncs) {
		c.Args = b.args
		c.Effect = catalog.Effect{Role: catalog.Write, Verb: catalog.Ensure, Endpoint: catalog.Status, Traits: catalog.SkipsNoop}
		return t.write(c)
	}
	return result
}

// opOf lets the settings describe a project's own helpers.
func (t *builder) opOf(c *ir.Callee) catalog.Effect {
	switch h := &t.Helpers; {
	case named(c, h.Writes):
		return catalog.Effect{Role: catalog.Write, Verb: catalog.Update, Traits: catalog.Conflicts}
	case named(c, h.Retries):
		return catalog.Effect{Role: catalog.Retry}
	case named(c, h.Guards):
		return catalog.Effect{Role: catalog.Guard}
	}
	return c.Effect
}

func named(c *ir.Callee, names []string) bool { return listed(c.ID, names) }

// listed reports whether the settings name something, in full or by its last part.
func listed(id string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		rest, ok := strings.CutSuffix(id, name)
		return ok && (rest == "" || strings.HasSuffix(rest, "."))
	})
}

// enter runs a function in a new frame, unless a limit forbids it.
func (t *builder) enter(c *Call, fn *ir.Func, mode Mode, args, captured []*Value) *Value {
	parent := c.At.F
	// A queue's worker has a trace of its own. A _test.go file is no evidence about other code.
	if source.IsTestFile(fn.Pos.File) && !t.Root.Fn.Test || fn.Does&ir.Dequeues != 0 && (mode == Timed || fn.Calls(catalog.Dequeue)) {
		return nil
	}
	// What an initialiser hands to others runs at no known time.
	if t.initialising && !mode.IsInline() {
		return nil
	}
	if gap := t.barred(c, fn, args); gap != nil {
		c.cut = gap
		return nil
	}
	f := &Frame{Graph: t.Graph, Fn: fn, Parent: parent, Call: c, Mode: mode, Depth: parent.Depth + 1, inherited: cmp.Or(c.given, c.At.premise())}
	c.Frames = append(c.Frames, f)
	if len(args) > 0 && fn.Method && args[0] != nil && args[0].Type.Shape == ir.Pointer && fn.TypeOf(0).Shape != ir.Pointer &&
		fn.TypeOf(0).Shape != ir.Function {
		args = append([]*Value{t.load(args[0].Locs, fn.TypeOf(0), c.At, "")}, args[1:]...)
	}
	return t.run(f, args, captured)
}

// callBack runs the functions that a value may be, as a library would. It returns their results.
func (t *builder) callBack(c *Call, fn *Value, mode Mode, args ...*Value) []*Value {
	var results []*Value
	for _, b := range t.functions(fn, args, c.At) {
		if body := t.Library.Body(b.callee); body != nil && (body.Entry == catalog.NoEntry || mode != Callback) {
			if r := t.enter(c, body, mode, b.args, b.captured); r != nil {
				results = append(results, r)
			}
		}
	}
	return results
}

// callBackAll runs every function among the arguments.
func (t *builder) callBackAll(c *Call, args []*Value, mode Mode, params ...*Value) []*Value {
	var results []*Value
	for _, a := range args {
		if a.Type.Shape == ir.Function {
			results = append(results, t.callBack(c, a, mode, params...)...)
		} else if a.Is == Packed {
			results = append(results, t.callBackAll(c, a.Args, mode, params...)...)
		}
	}
	return results
}

// opaque stands for a call that cannot be followed: it may call what it is handed, and change what it can reach.
func (t *builder) opaque(c *Call) *Value {
	args := c.Args
	if c.At.Instr().Op == ir.CallVar {
		if more := t.yieldTo(c); more != nil {
			return more
		}
		args = args[1:]
	}
	if len(args) == 1 && args[0].Is == Function && args[0].At.Instr().Flags&ir.Yield != 0 {
		t.rangeOver(c, args[0])
	} else {
		t.callBackAll(c, args, Callback)
	}
	v := made(&Value{Is: Opaque, Type: c.typ(), At: t.point(c.At.F, c.At.I), Args: c.Args, Call: c})
	if v.Type.Error {
		v.Is = Failure
	}
	t.Unfollowed = append(t.Unfollowed, c)
	if c.Callee != nil {
		body := t.Library.Body(c.Callee)
		if body != nil && body.Does&(ir.Mutates|ir.Dispatches|ir.Writes|ir.Reads) == 0 || body == nil && catalog.OnlyReads(c.Callee.Pkg, c.Callee.Name) {
			return v
		}
	}
	work := &Value{Is: Opaque, Type: scalarType, At: v.At, Args: c.Args, Call: c}
	if c.Callee != nil && c.Callee.Effect.Is(catalog.Fills) && args[len(args)-1].Is == Packed {
		args = slices.Concat(args, args[len(args)-1].Args)
	}
	for _, a := range args {
		// Clients, loggers and the like are handed to everything, and hold nothing that is followed.
		if a.Type.Refers() && a.Is != Packed && (a.Type.Shape != ir.Interface || a.Kind() != "") {
			t.store(a.Locs, &Store{At: v.At, Value: work, How: Escape})
		}
	}
	return v
}

// IsNamedWrite reports whether the settings say that a function writes.
func (e *Env) IsNamedWrite(c *ir.Callee) bool {
	return named(c, e.Helpers.Writes) || c.Fails && named(c, e.Helpers.StatusSyncs)
}
