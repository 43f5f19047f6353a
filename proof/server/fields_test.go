package server

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// place is one field of one object.
type place struct {
	path  string // as the catalogue spells it
	exact string // with the index of each element
	value reflect.Value
}

// places lists all the fields of an object, each before its parts. Maps and bytes have no parts.
func places(object client.Object) []place {
	var all []place
	var visit func(p place)
	visit = func(p place) {
		all = append(all, p)
		switch v := p.value; {
		case v.Kind() == reflect.Pointer && !v.IsNil():
			visit(place{p.path + ".*", p.exact + ".*", v.Elem()})
		case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Struct:
			for i := range v.Len() {
				visit(place{p.path + ".[]", p.exact + "." + strconv.Itoa(i), v.Index(i)})
			}
		case v.Kind() == reflect.Struct:
			for field, value := range v.Fields() {
				if field.IsExported() {
					visit(place{p.path + "." + field.Name, p.exact + "." + field.Name, value})
				}
			}
		}
	}
	visit(place{value: reflect.ValueOf(object).Elem()})
	return all
}

// valuesOf indexes an object's fields by their exact paths.
func valuesOf(object client.Object) map[string]reflect.Value {
	values := map[string]reflect.Value{}
	for _, p := range places(object) {
		values[p.exact] = p.value
	}
	return values
}

// bookkeeping lists what the server writes in objects of every kind.
var bookkeeping = []string{
	".TypeMeta", ".Status", ".ObjectMeta.UID", ".ObjectMeta.ResourceVersion", ".ObjectMeta.Generation",
	".ObjectMeta.CreationTimestamp", ".ObjectMeta.ManagedFields",
}

// differences lists the smallest fields of an object that differ in a later version of it, bookkeeping aside.
func differences(before, after client.Object) []place {
	later := valuesOf(after)
	var found []place
	for _, p := range slices.Backward(places(before)) {
		now, ok := later[p.exact]
		isBookkeeping := slices.ContainsFunc(bookkeeping, func(field string) bool { return under(p.path, field) })
		if !ok || isBookkeeping || !isLeaf(p.value, now) {
			continue
		}
		if !equality.Semantic.DeepEqual(p.value.Interface(), now.Interface()) {
			found = append(found, p)
		}
	}
	return found
}

// isLeaf reports whether two versions of a field cannot be compared part by part.
func isLeaf(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Struct:
		return false
	case reflect.Pointer:
		return a.IsNil() || b.IsNil()
	case reflect.Slice:
		return a.Len() != b.Len() || a.Type().Elem().Kind() != reflect.Struct
	}
	return true
}

func under(path, prefix string) bool { return strings.HasPrefix(path+".", prefix+".") }

func withoutPointers(path string) string { return strings.ReplaceAll(path, ".*", "") }

// hasField reports whether a type has the field that a path without pointer steps names.
func hasField(t reflect.Type, path string) bool {
	for _, step := range strings.Split(path, ".")[1:] {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		switch {
		case step == "[]" && t.Kind() == reflect.Slice:
			t = t.Elem()
		case t.Kind() == reflect.Struct:
			field, ok := t.FieldByName(step)
			if !ok || len(field.Index) > 1 { // the engine names embedded structs too
				return false
			}
			t = field.Type
		default:
			return false
		}
	}
	return true
}
