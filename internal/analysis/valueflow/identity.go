package valueflow

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/term"
)

// AreEqual reports whether two values of one trace must be equal.
func (t *Graph) AreEqual(a, b *Value) bool {
	e := t.getEvaluator()
	return e.getCanonicalTerm(a) == e.getCanonicalTerm(b)
}

// AreDifferent reports whether two values of one trace must differ.
func (t *Graph) AreDifferent(a, b *Value) bool {
	e := t.getEvaluator()
	return e.Equal(e.getCanonicalTerm(a), e.getCanonicalTerm(b)) == term.False
}

// ObjectID identifies an API object within one trace. The zero value is the same as no other.
type ObjectID struct {
	evaluator       *evaluator
	kind            string
	name, namespace term.ID // the latter is Zero if it is not stated
	memory          Loc     // of the first of its copies, if there is just one
}

// IsSame reports whether two objects must be the same. Two of unknown kind must also be copies of one.
func (id ObjectID) IsSame(other ObjectID) bool {
	if id.kind == "" && (id.memory.Object == nil || id.memory != other.memory) {
		return false
	}
	return id.kind == other.kind && id.hasSameKey(other)
}

func (id ObjectID) hasSameKey(other ObjectID) bool {
	return id.HasSameName(other) && (id.namespace == other.namespace || id.namespace == term.Zero || other.namespace == term.Zero)
}

// HasSameName reports whether two objects, of any kinds, must have the same name.
func (id ObjectID) HasSameName(other ObjectID) bool {
	return id.name != term.Zero && id.name == other.name
}

// HasName reports whether the object's name must equal a value.
func (id ObjectID) HasName(name *Value) bool {
	return id.name != term.Zero && id.name == id.evaluator.getCanonicalTerm(name)
}

// GetConstantKey returns "namespace/name" if both are constants.
func (id ObjectID) GetConstantKey() (string, bool) {
	if id.name == term.Zero {
		return "", false
	}
	name, hasName := id.evaluator.AsString(id.name)
	namespace, hasNamespace := id.evaluator.AsString(id.namespace)
	return namespace + "/" + name, hasName && hasNamespace
}

// IsReconciled reports whether the object must be one that the root is handed, or have the name in its request.
func (id ObjectID) IsReconciled() bool {
	if id.name == term.Zero {
		return false
	}
	origin := id.evaluator.origins[id.name]
	if origin == nil || !origin.isInitial {
		return false
	}
	input := origin.value.Args[0]
	return input.IsRequest() || input.Is == Input && input.At.IsValid() && input.At.F.Parent == nil && input.Kind() == id.kind
}

// IsRequest reports whether v is the struct by which a reconciler is told its object's name.
func (v *Value) IsRequest() bool { return v.Is == Input && v.Kind() == "" && v.Type.Shape == ir.Struct }

// IsFrom reports whether the object must be the one that a Get or an input has yielded, or an item of a List.
func (id ObjectID) IsFrom(origin *Value) bool {
	if id.name == term.Zero || origin.Is == Fetched && origin.Call.Effect.Kind != id.kind {
		return false
	}
	if origin.Is == Fetched && origin.Call.Effect.Verb != catalog.List {
		return id.hasSameKey(origin.Call.IdentifyRead())
	}
	e := id.evaluator
	isReadFromOrigin := func(x term.ID, path field.Path) bool {
		for e.Node(x).Op == term.OpApply { // an element
			x = e.Node(x).X
		}
		if e.origins[x] == nil || e.origins[x].value == nil {
			return false
		}
		return !slices.ContainsFunc(e.origins[x].value.Leaves(), func(v *Value) bool {
			return v.Is != Initial || !v.From[0].Path.EndsIn(path) || v.Args[0] != origin
		})
	}
	return isReadFromOrigin(id.name, field.Name) && (id.namespace == term.Zero || isReadFromOrigin(id.namespace, field.Namespace))
}

var writtenObjects Memo[*Write, ObjectID]

// Identify returns the object that the write sends.
func (w *Write) Identify() ObjectID {
	return writtenObjects.Get(w.Graph(), w, func(w *Write) ObjectID {
		if w.Object == nil {
			return ObjectID{}
		}
		id := IdentifyObject(w.Object, w.Sent)
		if name, namespace, ok := w.Object.GetConstructorKey(); ok {
			id.name, id.namespace = id.evaluator.getCanonicalTerm(name), id.evaluator.getCanonicalTerm(namespace)
		}
		id.kind = w.Kind
		return id
	})
}

// GetConstructorKey returns the name and the namespace of an apply configuration that a constructor has made.
func (v *Value) GetConstructorKey() (name, namespace *Value, ok bool) {
	if made := v.Only(); made != nil && made.Is == Derived && len(made.Args) > 0 {
		return made.Args[0], made.Args[len(made.Args)-1], true
	}
	return nil, nil, false
}

// IdentifyObject returns the API object that a value is, or points to, at a point.
func IdentifyObject(object *Value, at Point) ObjectID {
	e := at.F.Graph.getEvaluator()
	id := ObjectID{evaluator: e, kind: object.Kind()}
	id.name, id.namespace = e.getCanonicalTerm(object.Scalar(field.Name, at)), e.getCanonicalTerm(object.Scalar(field.Namespace, at))
	for locs := object.Locs; len(locs) == 1; {
		id.memory = locs[0]
		locs = sub(id.memory.Object.Source, id.memory.Path)
		if from := id.memory.Object.From; from != nil && from.Is == Reply && from.Call.Write != nil && id.memory.Path == field.Whole {
			id.memory = from.Call.Write.Identify().memory
		}
	}
	switch {
	case len(object.Locs) > 1: // the location is not known, but the pointer is
		id.name, id.namespace = e.Apply(e.Symbol("name"), e.getTerm(object)), term.Zero
	case id.name == term.Zero && id.memory.Object != nil: // the server generates it
		id.name = e.getAtom(id.memory, atomOrigin{at: id.memory.Object.At})
	}
	return id
}

// IdentifyLocation returns the API object that l lies in, at a point.
func IdentifyLocation(l Loc, at Point) ObjectID {
	return IdentifyObject(&Value{Is: Address, Type: pointerType, Locs: []Loc{l.Root()}}, at)
}

// IdentifyRead returns the object that a Get asks for, or the zero value for any other call.
func (c *Call) IdentifyRead() ObjectID {
	if c.Effect.Role != catalog.Read || c.Effect.Verb == catalog.List || len(c.Args) < 2 {
		return ObjectID{}
	}
	if written := c.At.F.CallAt(c.At.I); c.Callee == nil { // a helper reads the object that it is handed, and then writes it
		if written == nil || sent(written) == nil {
			return ObjectID{}
		}
		return IdentifyObject(sent(written), c.At)
	}
	e, key := c.At.F.Graph.getEvaluator(), c.Operands()[0]
	id := ObjectID{evaluator: e, kind: c.Effect.Kind}
	if key.Type.Shape == ir.Struct {
		id.name, id.namespace = e.getCanonicalTerm(key.Scalar(catalog.KeyNameField, c.At)), e.getCanonicalTerm(key.Scalar(catalog.KeySpaceField, c.At))
		return id
	}
	id.name = e.getCanonicalTerm(key)
	if client := c.Args[0].Only(); client != nil && client.Call != nil && len(client.Call.Args) > 0 {
		if namespace := client.Call.Args[len(client.Call.Args)-1]; namespace.Type.Text {
			id.namespace = e.getCanonicalTerm(namespace)
		}
	}
	return id
}

// getCanonicalTerm is like getTerm, but expresses the name and namespace of a fetched object by the key that it was read by.
func (e *evaluator) getCanonicalTerm(v *Value) term.ID {
	if e.canonicalize == nil {
		e.canonicalize = e.NewSubstitution(e.canonicalizeAtom)
	}
	return e.canonicalize(e.getTerm(v))
}

func (e *evaluator) canonicalizeAtom(atom term.ID) term.ID {
	origin := e.origins[atom]
	if origin == nil || !origin.isInitial || origin.value.Args[0].Call == nil {
		return atom
	}
	origin.isInitial = false // a key may depend on its own read, through a loop
	defer func() { origin.isInitial = true }()
	source, path := origin.value.Args[0], origin.value.From[0].Path
	isName := path.EndsIn(field.Name.Last())
	var id ObjectID
	switch c := source.Call; {
	case source.Role() == catalog.Inspect && c.Effect.Path == string(field.Name): // the key of an object
		id = IdentifyObject(c.Operands()[0], c.At)
	case !isKeyPath(path.After(findObjectPath(c))):
		return atom
	case source.Is == Fetched:
		id = c.IdentifyRead()
	case source.Is == Reply && c.Write != nil:
		id = c.Write.Identify()
	}
	switch {
	case id.name == term.Zero:
		return atom
	case isName:
		return id.name
	}
	return id.namespace
}

func isKeyPath(path field.Path) bool { return path == field.Name || path == field.Namespace }

// findObjectPath returns where, within its memory, the object lies that a call reads into.
func findObjectPath(c *Call) field.Path {
	if into := c.Arg(c.Effect.Object); c.Effect.Role == catalog.Read && into != nil && len(into.Locs) == 1 {
		return into.Locs[0].Path
	}
	return field.Whole
}

// SpellPortably returns a string value in a form that can be compared between traces: constant text, and "$Owner.Path" for a
// field of a kind, of a package variable or of an argument of the root. It reports whether the value has such a form.
func (t *Graph) SpellPortably(v *Value) (string, bool) {
	e := t.getEvaluator()
	return e.spellTerm(e.getTerm(v))
}

func (e *evaluator) spellTerm(x term.ID) (string, bool) {
	if text, ok := e.AsString(x); ok {
		return text, true
	}
	if n := e.Node(x); n.Op == term.OpConcat {
		prefix, isPrefixKnown := e.spellTerm(n.X)
		suffix, isSuffixKnown := e.spellTerm(n.Y)
		return prefix + suffix, isPrefixKnown && isSuffixKnown
	}
	origin := e.origins[x]
	if origin == nil || origin.value == nil || origin.value.Is != Initial || origin.value.From[0].Path.Has(field.Elem) {
		return "", false
	}
	l := origin.value.From[0]
	owner := cmp.Or(l.Object.Kind, l.Object.Name)
	if o := l.Object; owner == "" && o.From != nil && o.From.Is == Input && o.At.IsValid() && o.At.F.Parent == nil {
		owner = o.At.F.Fn.ID
	}
	return "$" + owner + string(l.Path), owner != ""
}
