package kindmap

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// HasName answers whether a write is of the object with a name, in a namespace that may be empty for any.
// A name that fits a pattern is a Yes.
func (w *Write) HasName(namespace, name string) tristate.Truth {
	fits := func(pattern string) bool { ok, _ := path.Match(pattern, name); return ok }
	switch {
	case namespace != "" && w.Namespace != "" && namespace != w.Namespace:
		return tristate.No
	case w.Names == nil:
		return tristate.Unknown
	case slices.ContainsFunc(w.Names, fits):
		return tristate.Yes
	}
	return tristate.No
}

// Sets answers whether a write's code sets a field, or something in it or around it, and returns what it sets there.
func (m *Map) Sets(w *Write, path string) (fields []Field, sets tristate.Truth) {
	wanted := steps(path)
	for _, f := range w.Fields {
		known, _, _ := strings.Cut(f.Path, "[*]") // which is any key
		own := steps(known)
		if n := min(len(own), len(wanted)); slices.Equal(own[:n], wanted[:n]) {
			fields = append(fields, f)
		}
	}
	switch {
	case fields != nil:
		return fields, tristate.Yes
	case w.Complete || len(wanted) > 0 && !m.mayStore(w, wanted[0]):
		return nil, tristate.No
	}
	return nil, tristate.Unknown
}

// mayStore reports whether the endpoint of a write may keep a field at the top of the object.
func (m *Map) mayStore(w *Write, top string) bool {
	switch {
	case w.Status:
		return top == "status" || top == "metadata" && !catalog.IsCustom(w.Type)
	case top != "status" || w.Subresource || w.Type == "":
		return true
	}
	writesStatus := func(w Write) bool { return w.Status }
	hasSubresource := catalog.BuiltIn(w.Type) || slices.ContainsFunc(m.Kinds, func(k *Kind) bool { return k.Type == w.Type && slices.ContainsFunc(k.Writes, writesStatus) })
	return !hasSubresource
}

// item matches the step to an item of a list, however it is picked: "[]", "[0]", "[*]", "[type=Ready]", "[?(@.type=="Ready")]", or "/0".
var item = regexp.MustCompile(`\[(\d*|\*|[^\]]*=[^\]]*)\]|/(\d+|-)(/|$)`)

// steps splits a path as the map, a JSONPath or a JSON pointer spells it. It leaves out the items of lists.
// Keys are split too, so that "data.tls.crt" is "data[tls.crt]".
func steps(path string) []string {
	path = item.ReplaceAllString(path, ".")
	path = strings.NewReplacer("~1", "/", "~0", "~").Replace(strings.ToLower(path))
	return strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(`./[]{}$"'\ `, r) })
}
