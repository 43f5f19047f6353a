package field

import (
	"cmp"
	"go/types"
	"reflect"
	"strings"
)

// JSON spells a path in a value of type t by the names that the fields have on the wire: "status.conditions[].type".
// A step that the type does not have keeps its Go name.
func (p Path) JSON(t types.Type) string {
	var b strings.Builder
	for _, step := range strings.Split(string(p.Plain()), ".")[1:] {
		name := step
		switch u := beneath(t).(type) {
		case *types.Struct:
			name, t = jsonName(u, step)
		case interface{ Elem() types.Type }:
			t = u.Elem()
		}
		if name != "" && name != "[]" && b.Len() > 0 {
			b.WriteByte('.')
		}
		b.WriteString(name)
	}
	return b.String()
}

// OmitsEmpty reports whether the field at a path in a value of type t is left out of the JSON when it is empty.
func (p Path) OmitsEmpty(t types.Type) (omits bool) {
	for _, step := range strings.Split(string(p.Plain()), ".")[1:] {
		s, ok := beneath(t).(*types.Struct)
		if !ok {
			return false
		}
		t, omits = nil, false
		for i := range s.NumFields() {
			if s.Field(i).Name() == step {
				t, omits = s.Field(i).Type(), strings.Contains(reflect.StructTag(s.Tag(i)).Get("json"), ",omitempty")
			}
		}
	}
	return omits
}

// ExistsIn reports whether a value of type t has a field at the path.
func (p Path) ExistsIn(t types.Type) bool {
	for _, step := range strings.Split(string(p.Plain()), ".")[1:] {
		switch u := beneath(t).(type) {
		case *types.Struct:
			_, t = jsonName(u, step)
		case interface{ Elem() types.Type }:
			t = u.Elem()
		default:
			return false
		}
	}
	return t != nil
}

// beneath returns the underlying type of t, or of what it points to.
func beneath(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return t.Underlying()
}

// jsonName returns a field's name on the wire, which is empty if it is inlined, and its type.
func jsonName(s *types.Struct, goName string) (string, types.Type) {
	for i := range s.NumFields() {
		if f := s.Field(i); f.Name() == goName {
			name, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("json"), ",")
			if f.Embedded() {
				return name, f.Type()
			}
			return cmp.Or(name, goName), f.Type()
		}
	}
	return goName, nil
}
