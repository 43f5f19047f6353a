package valueflow

import (
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// findKinds works out the kinds of a write whose object's type does not tell. One that is named by constants becomes
// the write's own kind only if it is built in, since a custom one cannot be matched with its Go type.
func (t *builder) findKinds(w *Write) {
	if w.Kind != "" {
		w.Kinds, w.Typed = []string{w.Kind}, true
		return
	}
	if kind := resourceOf(w); kind != "" {
		w.Kinds = []string{kind}
	} else if w.Object != nil {
		w.Kinds = t.kindsOf(w.Object, w.At, 0)
	}
	if len(w.Kinds) == 1 && catalog.BuiltIn(w.Kinds[0]) {
		w.Kind = w.Kinds[0]
	}
	w.Typed = w.IsAlways(func(kind string) bool {
		return catalog.BuiltIn(kind) || t.Env.TypeOf != nil && t.Env.TypeOf(kind) != nil
	})
}

// MayBe reports whether the write may be of a kind. An unknown kind may be any, and so may one that has no Go type.
func (w *Write) MayBe(kind string) bool {
	return kind == "" || !w.Typed || slices.Contains(w.Kinds, kind)
}

// IsAlways reports whether each kind that the write may be is known, and passes a test.
func (w *Write) IsAlways(test func(kind string) bool) bool {
	return w.Kinds != nil && !slices.ContainsFunc(w.Kinds, func(kind string) bool { return !test(kind) })
}

// kindsOf lists the kinds that a value may be, or returns nil if one of them is not known.
func (t *builder) kindsOf(v *Value, at Point, depth int) (kinds []string) {
	var choices Queue
	choices.Add(v)
	for v := range choices.All {
		switch {
		case v.Type.Kind != "":
			kinds = append(kinds, v.Type.Kind)
		case v.IsChoice():
			choices.Add(v.Args...)
		case v.IsNil():
		case len(v.Locs) == 0:
			return nil
		default:
			for _, l := range v.Locs {
				these := t.kindsAt(l, at, depth+1)
				if these == nil {
					return nil
				}
				kinds = append(kinds, these...)
			}
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// kindsAt is like kindsOf for the object at a place.
func (t *builder) kindsAt(l Loc, at Point, depth int) []string {
	o := l.Object
	switch {
	case o.Kind != "" && l.Path.Plain() == field.Items+field.Elem: // a list has the kind of its items
		return []string{o.Kind}
	case l.Path != field.Whole || at.Limit(tristate.Copies, depth) != nil:
		return nil
	case o.Kind != "":
		return []string{o.Kind}
	case t.kindSetters[o] != nil:
		return t.kindsSetBy(t.kindSetters[o], depth)
	case o.Source != nil:
		return t.kindsOf(&Value{Is: Address, Type: anyType, Locs: o.Source}, o.At, depth)
	}
	// A read leaves the kind as it was, so the stores that name it count wherever they stand.
	for _, s := range o.stores {
		if s.How.IsEdit() && s.Loc.Path.Under(field.TypeMeta) {
			at = s.After()
		} else if content := s.Value.Only(); s.How.IsEdit() && s.Loc.Path == catalog.ContentField && content != nil {
			if content.Call.Names(catalog.ContentConverters) {
				return t.kindsOf(content.Call.Operands()[0], content.At, depth)
			}
			return kindOf(entry(content, catalog.APIKey), entry(content, catalog.KindKey))
		}
	}
	object := &Value{Is: Address, Type: anyType, Locs: []Loc{l}}
	return kindOf(text(object.Scalar(field.TypeMeta+catalog.APIField, at)), text(object.Scalar(catalog.KindField, at)))
}

// kindOfBlank returns the kind of an empty object that a scheme or reflection has made after the type of another, or "".
func kindOfBlank(blank *Value) string {
	if blank == nil || !blank.Call.Names(catalog.BlankMakers) {
		return ""
	}
	for v := blank; v != nil; v = v.Call.Args[patternIn(v.Call)].Only() {
		if v != blank && v.Kind() != "" {
			return v.Kind()
		}
		if !slices.ContainsFunc([]catalog.Names{catalog.BlankMakers, catalog.KindTellers, catalog.TypeTellers}, v.Call.Names) {
			break
		}
	}
	return ""
}

// patternIn returns which argument of a call tells the type: a scheme is given it, and the others start with it.
func patternIn(c *Call) int {
	if c.Names(catalog.SchemeMakers) {
		return len(c.Args) - 1
	}
	return 0
}

// namesOtherKind reports whether the name of a typed object's kind is held against that of another kind.
// A read may leave the name empty, so only a difference is sure.
func namesOtherKind(name, other *Value) bool {
	if name = name.Only(); name == nil || name.Is != Initial || name.From[0].Path != catalog.KindNameField || text(other) == "" {
		return false
	}
	object := name.Args[0]
	for object != nil && object.Call.Names(catalog.KindTellers) {
		object = object.Call.Args[0].Only()
	}
	return object != nil && object != name.Args[0] && object.Kind() != "" && catalog.Short(object.Kind()) != text(other)
}

// isForOtherKind reports whether a guessed function takes another kind than it is handed, as do those that
// other instances of a generic type keep in the same field.
func (t *builder) isForOtherKind(b bound) bool {
	body := t.Library.Body(b.callee)
	if !b.guessed || body == nil || len(b.args) != int(body.Params) {
		return false
	}
	for i, arg := range b.args {
		if takes := body.TypeOf(int32(i)).Kind; takes != "" && arg.Kind() != "" && arg.Kind() != takes {
			return true
		}
	}
	return false
}

// noteKind remembers a call that sets the kind of an object.
func (t *builder) noteKind(c *Call) {
	var object *Value
	switch {
	case c.Names(catalog.KindConverters):
		object = c.Args[2]
	case c.Callee != nil && strings.HasPrefix(c.Callee.Name, "Set") && c.Names(catalog.KindSetters):
		object = c.Args[0]
	default:
		return
	}
	if accessor := object.Only(); accessor != nil && accessor.Call.Names(catalog.KindAccessors) {
		object = accessor.Call.Args[0]
	}
	for _, l := range object.Locs {
		if l.Path == field.Whole || l.Path == field.TypeMeta {
			t.kindSetters[l.Object] = append(t.kindSetters[l.Object], c)
		}
	}
}

// kindsSetBy lists the kinds that some setters give one object.
func (t *builder) kindsSetBy(setters []*Call, depth int) (kinds []string) {
	var apiVersions, names []string
	for _, c := range setters {
		switch arg := c.Args[len(c.Args)-1]; {
		case c.Names(catalog.KindConverters):
			converted := t.kindsOf(c.Args[1], c.At, depth)
			if converted == nil {
				return nil
			}
			kinds = append(kinds, converted...)
		case arg.Type.Shape == ir.Struct:
			kinds = append(kinds, kindIn(arg, catalog.KindNameField, c.At))
		case strings.HasSuffix(c.Callee.ID, catalog.APIField[1:]):
			apiVersions = append(apiVersions, text(arg))
		default:
			names = append(names, text(arg))
		}
	}
	for _, name := range names {
		if len(apiVersions) != 1 || kindOf(apiVersions[0], name) == nil {
			return nil
		}
		kinds = append(kinds, kindOf(apiVersions[0], name)...)
	}
	if slices.Contains(kinds, "") {
		return nil
	}
	return kinds
}

// resourceOf returns the kind of a dynamic client's resource, if that is a constant.
func resourceOf(w *Write) string {
	for client := range w.Client().Chain(Receiver) {
		if c := client.Call; c.Names(catalog.ResourcePicker) && c.Callee.Name == catalog.ResourceMethod {
			return kindIn(c.Args[len(c.Args)-1], catalog.ResourceField, c.At)
		}
	}
	return ""
}

// kindIn returns the kind that a GroupVersionKind or a GroupVersionResource names in a field, if it is a constant.
func kindIn(v *Value, nameField field.Path, at Point) string {
	name := v.Scalar(nameField, at)
	if leaf := name.Only(); leaf != nil && leaf.Is == Initial && leaf.Args[0].Call.Names(catalog.GroupCompleter) {
		c := leaf.Args[0].Call
		v, name, at = c.Args[0], c.Args[1], c.At
	}
	group, hasGroup := v.Scalar(catalog.GroupField, at).Const()
	version := text(v.Scalar(catalog.VersionField, at))
	switch variable := globalName(v); {
	case text(name) == "":
	case hasGroup && version != "":
		return catalog.KindNamed(catalog.PackageOfGroup(strings.TrimPrefix(group+"/"+version, "/")), text(name))
	case catalog.BuiltIn(variable): // the package's SchemeGroupVersion
		return catalog.KindNamed(ir.PackageOf(variable), text(name))
	}
	return ""
}

func kindOf(apiVersion, name string) []string {
	if apiVersion == "" || name == "" {
		return nil
	}
	return []string{catalog.KindNamed(catalog.PackageOfGroup(apiVersion), name)}
}

// text returns a constant string, and "" for any other value.
func text(v *Value) string { s, _ := v.Const(); return s }

// entry returns the constant that a map is last given under a constant key.
func entry(m *Value, key string) (value string) {
	for _, l := range m.Locs {
		for _, s := range l.Object.stores {
			if s.Key != nil && s.Loc == l.Sub(field.Elem) && text(s.Key) == key {
				value = text(s.Value)
			}
		}
	}
	return value
}
