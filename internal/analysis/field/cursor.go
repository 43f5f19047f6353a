package field

import (
	"go/types"
	"strings"
)

// Cursor is a part of a type, reached by the names that its fields have on the wire.
type Cursor struct {
	Path Path // plain
	Type types.Type
}

// IsList reports whether the part is a JSON array.
func (c Cursor) IsList() bool {
	s, isSlice := beneath(c.Type).(*types.Slice)
	return isSlice && !types.Identical(s.Elem(), types.Typ[types.Byte])
}

// IsMap reports whether the part is a JSON object whose names are keys.
func (c Cursor) IsMap() bool { _, is := beneath(c.Type).(*types.Map); return is }

// IsStruct reports whether the part has fields.
func (c Cursor) IsStruct() bool { _, is := beneath(c.Type).(*types.Struct); return is }

// Step goes to an element, or to the field that has a name on the wire or in Go. Letter case does not count, so the
// Go names of a struct that is only made to be encoded serve too.
func (c Cursor) Step(name string) (Cursor, bool) {
	switch u := beneath(c.Type).(type) {
	case *types.Map:
		return Cursor{c.Path + Elem, u.Elem()}, true
	case *types.Slice:
		return Cursor{c.Path + Elem, u.Elem()}, true
	case *types.Struct:
		var embedded []Cursor
		for f := range u.Fields() {
			next := Cursor{c.Path + "." + Path(f.Name()), f.Type()}
			if wire, _ := jsonName(u, f.Name()); strings.EqualFold(wire, name) || strings.EqualFold(f.Name(), name) {
				return next, true
			}
			if _, isValue := f.Type().Underlying().(*types.Struct); f.Embedded() && isValue {
				embedded = append(embedded, next)
			}
		}
		for _, inner := range embedded {
			if next, ok := inner.Step(name); ok {
				return next, true
			}
		}
	}
	return c, false
}
