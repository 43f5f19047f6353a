package noopcheck

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

var defaultsByKind valueflow.Memo[string, []catalog.Default]

// defaultsOf returns what the server fills in for a kind: by the tables, or else by the markers from which its CRD is made.
func defaultsOf(t *valueflow.Graph, kind string) []catalog.Default {
	known := catalog.DefaultsOf(kind)
	if kind == "" || t.TypeOf == nil {
		return known
	}
	return defaultsByKind.Get(t, kind, func(kind string) []catalog.Default {
		if known != nil || catalog.BuiltIn(kind) {
			return selectDeclared(known, t.TypeOf(kind))
		}
		s := schema{Graph: t}
		s.walk(t.TypeOf(kind), field.Whole)
		return s.defaults
	})
}

// selectDeclared returns the defaults whose fields exist in kindType, which is nil if it is not known. A client that is
// built on an older API library drops the other fields when it decodes a response.
func selectDeclared(defaults []catalog.Default, kindType types.Type) []catalog.Default {
	return slices.DeleteFunc(slices.Clone(defaults), func(d catalog.Default) bool {
		if kindType == nil {
			return d.Since != 0
		}
		return !field.Path(d.Path).ExistsIn(kindType)
	})
}

// schema gathers the marked defaults in the Go type of a custom resource.
type schema struct {
	*valueflow.Graph
	around   []types.Type // the structs that the walk is inside
	defaults []catalog.Default
}

func (s *schema) walk(t types.Type, path field.Path) {
	if t == nil {
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		s.walk(u.Elem(), path+field.Star)
	case *types.Slice:
		s.walk(u.Elem(), path+field.Elem)
	case *types.Struct:
		name := catalog.TypeName(t)
		if name == "" || strings.HasPrefix(name, "k8s.io/") || slices.Contains(s.around, t) {
			return
		}
		s.around = append(s.around, t)
		for i := range u.NumFields() {
			f := u.Field(i)
			inner := path + "." + field.Path(f.Name())
			if s.HasDefault(name, f.Name()) && isLeftOutUnset(f.Type(), u.Tag(i)) {
				basic, _ := f.Type().Underlying().(*types.Basic)
				s.defaults = append(s.defaults, catalog.Default{Path: string(inner), Number: basic != nil && basic.Kind() != types.String})
			}
			if inner != field.Status {
				s.walk(f.Type(), inner)
			}
		}
		s.around = s.around[:len(s.around)-1]
	}
}

// isLeftOutUnset reports whether a field that is not set is absent or null in the JSON, which is when a default applies.
func isLeftOutUnset(t types.Type, tag string) bool {
	switch t.Underlying().(type) {
	case *types.Struct:
		return false
	case *types.Basic:
		return strings.Contains(reflect.StructTag(tag).Get("json"), ",omit")
	}
	return true
}
