package inventory

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// Field is a part of an object that a write's code sets.
type Field struct {
	// Path has the names of the JSON. An item of a list is "[]", a condition "[type=Ready]", and an entry of a map "[key]" or "[*]".
	Path string
	How  string
	Pos  source.Pos
}

func (w *Write) addField(f Field) {
	if !slices.Contains(w.Fields, f) {
		w.Fields = append(w.Fields, f)
	}
}

// cursors remembers the Go types of kinds, which take a search to find.
type cursors struct {
	typeOf func(kind string) types.Type
	roots  map[string]field.Cursor
}

func (c *cursors) root(kind string) field.Cursor {
	root, known := c.roots[kind]
	if !known {
		if c.roots == nil {
			c.roots = map[string]field.Cursor{}
		}
		root.Type = c.typeOf(kind)
		c.roots[kind] = root
	}
	return root
}

// lacks reports whether a kind's Go type is known, and has no such field.
func (c *cursors) lacks(kind string, path field.Path) bool {
	at := c.root(kind)
	for _, step := range strings.Split(string(path), ".")[1:] {
		next, found := at.Step(step)
		if !found {
			return at.IsStruct()
		}
		at = next
	}
	return false
}

// spell returns the Path of a field of a kind. The entry is the key or the condition that is set there, if that is known.
func (c *cursors) spell(kind string, path field.Path, entry string) string {
	var b strings.Builder
	at := c.root(kind)
	steps := strings.Split(string(path), ".")[1:]
	for i, step := range steps {
		isElement, isLast := field.Path("."+step) == field.Elem, i == len(steps)-1
		switch name := wireName(at, step); {
		case isElement && at.IsList() && isLast && entry != "":
			b.WriteString("[type=" + entry + "]")
		case isElement && at.IsList():
			b.WriteString("[]")
		case isElement && isLast:
			b.WriteString("[" + cmp.Or(entry, "*") + "]")
		case isElement:
			b.WriteString("[*]")
		case name != "":
			b.WriteString("." + name)
		}
		var found bool
		if at, found = at.Step(step); !found {
			at = field.Cursor{}
		}
	}
	switch {
	case entry == "" || path.EndsIn(field.Elem):
	case at.IsMap():
		b.WriteString("[" + entry + "]")
	case at.IsList() || at.Type == nil:
		b.WriteString("[type=" + entry + "]")
	}
	return strings.TrimPrefix(b.String(), ".")
}

// wireName returns the name that a Go field has in the JSON, which is empty if it is inlined. Where the type is
// not known or has no tags, as the server's internal types do, it goes by convention.
func wireName(in field.Cursor, goName string) string {
	path := field.Path("." + goName)
	switch {
	case path == field.Meta:
		return "metadata"
	case in.IsStruct() && path.JSON(in.Type) != goName:
		return path.JSON(in.Type)
	}
	return strings.ToLower(goName[:1]) + goName[1:]
}
