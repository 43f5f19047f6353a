package valueflow

import (
	"slices"
	"sort"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Write is a request that changes something on the API server.
type Write struct {
	*Call
	Sent      Point // after any callback of the call
	Verb      catalog.Verb
	Endpoint  catalog.Endpoint
	Kind      string
	Kinds     []string // all that it may be, if each is known
	Typed     bool     // and each is built in or has a Go type, so that its rules are known too
	Object    *Value   // what is sent, or nil
	Conflicts bool     // it fails if the object has moved on
	Unlocked  bool     // a merge patch that surely carries no resourceVersion
	Diff      *Call    // the MergeFrom or NewHelper whose base a patch is measured from
	Format    Format   // of a patch
	Manager   string   // the field manager, if it is a constant
	Fake      bool     // it goes to a fake client
	Implicit  bool     // the framework sends it when the reconciler returns

	Subresource  string         // its name, if a constant or the method gives it
	StoresStatus tristate.Truth // of the Main endpoint: Yes if the kind has no status subresource; the model sets it
}

// Graph returns the trace that the write is part of.
func (w *Write) Graph() *Graph { return w.At.F.Graph }

// Name returns how the source spells the call.
func (w *Write) Name() string {
	if w.Implicit {
		return "the status update after " + catalog.Short(w.At.F.Fn.Name)
	}
	return w.At.Name()
}

// Client returns the receiver or first argument of the call.
func (w *Write) Client() *Value {
	if len(w.Args) == 0 {
		return Unknown
	}
	return w.Args[0]
}

// IsRaw reports whether the write is a bare Update, and no helper's.
func (w *Write) IsRaw() bool { return w.Verb == catalog.Update }

// Modifies reports whether the write changes an object that exists and stays, as a Create or a Delete does not.
func (w *Write) Modifies() bool { return w.Verb != catalog.Create && w.Verb != catalog.Delete }

// Rewrites reports whether the write modifies an object and is handed a value for it.
func (w *Write) Rewrites() bool { return w.Object != nil && w.Modifies() }

// IsSentAsIs reports whether the write is an Update or a Patch, which no helper prepares.
func (w *Write) IsSentAsIs() bool { return w.Verb == catalog.Update || w.Verb == catalog.Patch }

// IsByHelper reports whether the write is a patch that a library's helper works out.
func (w *Write) IsByHelper() bool { return w.Diff != nil && w.Diff.Effect.Role == catalog.NewHelper }

// SentAt returns the write, or for one that the framework sends, the change that it carries.
func (w *Write) SentAt(change Point) Point {
	if w.Implicit && change.IsValid() {
		return change
	}
	return w.At
}

// Stores reports whether the write's endpoint keeps a change to the given path. A subresource that is not known may keep
// any. The main resource keeps the status only if it must.
func (w *Write) Stores(path field.Path) bool {
	switch status := path.Under(field.Status); w.Endpoint {
	case catalog.Main:
		return !status || w.StoresStatus == tristate.Yes
	case catalog.Status:
		return status || catalog.StatusStores(w.Kind, string(path.Plain()))
	case catalog.Other:
		return catalog.SubresourceMayStore(w.Subresource, w.Kind, string(path.Plain()))
	}
	return true
}

func (t *builder) write(c *Call) *Value {
	op := &c.Effect
	if op.Is(catalog.Tentative) && c.Args[0].Role() != catalog.SubResource && t.Root.Fn.Entry != catalog.Reconciles {
		c.Effect = catalog.Effect{}
		return nil
	}
	w := &Write{Call: c, Verb: op.Verb, Endpoint: op.Endpoint, Kind: op.Kind, Object: sent(c), Conflicts: op.Is(catalog.Conflicts)}
	if w.Kind == "" && w.Object != nil {
		w.Kind = w.Object.Kind()
	}
	t.findKinds(w)
	real := t.inspectClient(w) && t.inspectOptions(w) && !catalog.IsReview(w.Kind)
	if w.Object != nil && catalog.IsScale(w.Object.Kind()) {
		w.setSubresource(catalog.ScaleSubresource)
	} else if w.Endpoint == catalog.Other && w.Subresource == "" && c.Callee != nil {
		w.Subresource = catalog.GetMethodSubresource(c.Callee.Name)
	}
	t.inspectPatch(w)
	if op.Is(catalog.Mutates) && w.Object != nil {
		read := &Call{At: c.At, Effect: catalog.Effect{Role: catalog.Read, Traits: catalog.Cached, Kind: w.Kind}, Args: c.Args}
		t.fill(c, w.Object, &Value{Is: Fetched, Type: structType, At: c.At, Call: read})
		t.callBackAll(c, c.Args, Mutator)
	} else if op.Is(catalog.EditsStatus) {
		t.editStatus(w)
	} else {
		t.callBackAll(c, c.Args, Callback)
	}
	w.Sent = t.point(c.At.F, c.At.I)
	if !real {
		if op.Is(catalog.Refreshes) && w.Object != nil { // nothing is stored, but the reply has the server's defaults
			t.change(c, w.Object.Locs, Escape, &Value{Is: Opaque, Type: scalarType, At: w.Sent, Call: c})
		}
		c.Effect = catalog.Effect{Role: catalog.Pure}
		return t.yields(c, Opaque)
	}
	c.Write = w
	t.Writes = append(t.Writes, w)
	if op.Is(catalog.Refreshes) && w.Object != nil {
		t.change(c, sub(w.Object.Locs, field.ResourceVersion), Version, &Value{Is: Reply, Type: scalarType, At: w.Sent, Call: c})
	}
	return t.yields(c, Reply)
}

// sent finds the object among a write's arguments.
func sent(c *Call) *Value {
	if c.Effect.Object != 0 {
		return c.Arg(c.Effect.Object)
	}
	for i, a := range c.Args {
		isReceiver := i == 0 && len(c.Args) > 1 && c.Effect.First != 1
		if !isReceiver && a.Type.Shape != ir.Slice && (a.Kind() != "" || c.Effect.Is(catalog.Stub) && a.Type.Shape == ir.Pointer) {
			return a
		}
	}
	return nil
}

// inspectClient looks at where the client came from, and reports whether its writes are real.
func (t *builder) inspectClient(w *Write) bool {
	for client := range w.Client().Chain(Receiver) {
		if client.Call == nil {
			break
		}
		switch c := client.Call; c.Effect.Role {
		case catalog.DryRunClient:
			return false
		case catalog.FakeClient:
			w.Fake = true
		case catalog.SubResource:
			if w.Endpoint = c.Effect.Endpoint; w.Endpoint == catalog.Other {
				w.readSubresource(c.Operands()[0])
			}
		}
	}
	if w.Effect.Is(catalog.Stub) && catalog.IsStatusClient(ir.PackageOf(w.Callee.ID)) {
		w.Endpoint = catalog.Status
	}
	return true
}

func (w *Write) readSubresource(name *Value) {
	w.Endpoint, w.Subresource = catalog.Other, ""
	if text, ok := name.Const(); ok {
		w.setSubresource(text)
	}
}

func (w *Write) setSubresource(name string) {
	w.Endpoint, w.Subresource = catalog.EndpointOf(name), name
}

// inspectOptions reads the options and subresources, and reports whether the write is more than a dry run.
func (t *builder) inspectOptions(w *Write) bool {
	options, complete := w.Rest()
	if w.Names(catalog.SkipsOnRequest) && (!complete || slices.ContainsFunc(options, maySkip)) {
		w.Effect.Traits |= catalog.SkipsNoop
	}
	if complete {
		w.Manager = t.managerOf(w.Client()) // unless an option names another
	}
	if o := w.Arg(w.Effect.Options); o != nil {
		if !complete {
			w.Endpoint = catalog.Other
		}
		for _, name := range options {
			w.readSubresource(name)
		}
		options = []*Value{o}
	}
	for _, o := range options {
		leaf := o.Only()
		switch {
		case catalog.DryRunOption.Has(globalName(o)):
			return false
		case leaf != nil && leaf.Call.Names(catalog.BodyOption):
			w.Object = leaf.Call.Args[0]
		case catalog.ManagerOption.Has(o.Type.Name):
			w.Manager, _ = o.Const()
		case o.Type.Shape == ir.Scalar && w.Effect.Options == 0: // before contexts, Patch had subresources and no options
			w.readSubresource(o)
		case leaf != nil && catalog.OptionStructs.Has(leaf.Type.Name):
			if dry := leaf.Field(catalog.DryRunField, w.At).Leaves(); len(dry) == 1 && len(dry[0].elements()) > 0 {
				return false
			}
			if body := leaf.Field(catalog.BodyField, w.At).Only(); body != nil && body.Kind() != "" {
				w.Object = body
			}
			if name := leaf.Scalar(catalog.ManagerField, w.At); name.Only() != nil || len(name.Leaves()) > 1 {
				w.Manager, _ = name.Const()
			}
		}
	}
	return true
}

// maySkip reports whether an option may keep a write that changes nothing from being sent.
func maySkip(option *Value) bool {
	made := option.Only()
	return made == nil || !made.Call.Names(catalog.NeverSkipping)
}

// globalName names the package-level variable that v was read from, if it was.
func globalName(v *Value) string {
	if v = v.Only(); v == nil {
		return ""
	}
	if v.Is == Snapshot && len(v.Locs) == 1 {
		return v.Locs[0].Object.Name
	}
	if v.Is == Initial {
		return v.From[0].Object.Name
	}
	return ""
}

// KindKnownAt returns where the write's object gets its kind, which may be in a caller of a helper for any kind.
func (w *Write) KindKnownAt() Point {
	if w.Object == nil || w.Effect.Kind != "" {
		return w.At
	}
	return w.Object.At
}

// saveStatus adds the write that Knative's generated reconciler sends after it has called the root.
func (t *builder) saveStatus() {
	fn := t.Root.Fn
	if fn.Entry != catalog.SavesStatus {
		return
	}
	object := t.Root.values[fn.Params-1]
	c := &Call{At: t.point(t.Root, 0), Effect: catalog.Effect{Role: catalog.Write, Traits: catalog.SkipsNoop | catalog.Retries}}
	t.Writes = append(t.Writes, &Write{
		Call: c, Sent: c.At, Verb: catalog.Ensure, Endpoint: catalog.Status, Kind: object.Kind(), Object: object, Implicit: true,
	})
	t.findKinds(t.Writes[len(t.Writes)-1])
}

// WritesAfter returns the writes that are sent after a point, whether or not it can lead to them.
func (t *Graph) WritesAfter(p Point) []*Write {
	return t.Writes[sort.Search(len(t.Writes), func(i int) bool { return p.Before(t.Writes[i].Sent) }):]
}
