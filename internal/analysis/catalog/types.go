package catalog

import (
	"go/types"
	"strings"
)

const (
	unstructured = metaV1 + "/unstructured.Unstructured"
	applyConfig  = "ApplyConfiguration"
)

func deref(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	return types.Unalias(t)
}

// TypeName returns "import/path.Name" for a named type or a pointer to one, and otherwise "".
func TypeName(t types.Type) string {
	named, ok := deref(t).(*types.Named)
	if !ok {
		return ""
	}
	obj := named.Obj()
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return Unvendor(obj.Pkg().Path()) + "." + obj.Name()
}

// Short returns the last part of a qualified name.
func Short(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func field(t types.Type, name string) types.Type {
	if s, ok := deref(t).Underlying().(*types.Struct); ok {
		for f := range s.Fields() {
			if f.Name() == name {
				return f.Type()
			}
		}
	}
	return nil
}

func method(t types.Type, name string) *types.Signature {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if fn, ok := obj.(*types.Func); ok {
		return fn.Signature()
	}
	return nil
}

// result returns the type of the first result of a method, or nil.
func result(t types.Type, name string) types.Type {
	if t == nil {
		return nil
	}
	if sig := method(t, name); sig != nil && sig.Results().Len() > 0 {
		return sig.Results().At(0).Type()
	}
	return nil
}

// KindOf returns the API kind that t is or points to, as "import/path.Kind", or "".
func KindOf(t types.Type) string {
	name := CanonicalName(TypeName(t))
	switch {
	case name == "" || name == metaV1+".PartialObjectMetadata":
		return ""
	case field(t, "TypeMeta"+applyConfig) != nil:
		name = strings.TrimSuffix(name, applyConfig)
		if rest, ok := strings.CutPrefix(name, clientGo+"applyconfigurations/"); ok {
			return "k8s.io/api/" + rest
		}
		return name
	case field(t, "ObjectMeta") != nil:
		// Templates have metadata too, but are parts of other objects.
		if field(t, "TypeMeta") == nil && (strings.HasSuffix(name, "Spec") || strings.HasSuffix(name, "Template")) {
			return ""
		}
		return name
	case strings.HasPrefix(name, "k8s.io/"):
		return ""
	case field(t, "Spec") != nil && field(t, "Status") != nil, field(t, "ResourceVersion") != nil:
		return name
	}
	return ""
}

// KindIn is like KindOf, but also sees through lists and slices.
func KindIn(t types.Type) string {
	if items := field(t, "Items"); items != nil {
		t = items
	}
	if s, ok := t.Underlying().(*types.Slice); ok {
		t = s.Elem()
	}
	return KindOf(t)
}

// InformerKind returns the kind of a generated informer, or "".
func InformerKind(t types.Type) string {
	if list := result(result(t, "Lister"), "List"); list != nil {
		return KindIn(list)
	}
	return ""
}

// isObject reports whether a value of type t can be an API object or a list of them.
func isObject(t types.Type) bool {
	if _, ok := t.Underlying().(*types.Interface); ok {
		return method(t, "DeepCopyObject") != nil || method(t, "GetResourceVersion") != nil || method(t, "Is"+applyConfig) != nil ||
			strings.HasSuffix(TypeName(t), ".Object") || strings.HasSuffix(TypeName(t), ".ObjectList")
	}
	if _, ok := t.Underlying().(*types.Slice); ok {
		return false
	}
	return KindIn(t) != "" || hasPrefix(TypeName(t), unstructured, metaV1+".PartialObjectMetadata")
}

func isOptions(t types.Type) bool {
	name := TypeName(t)
	return strings.HasPrefix(name, metaV1+".") && strings.HasSuffix(name, "Options")
}

func isBytes(t types.Type) bool {
	s, ok := t.Underlying().(*types.Slice)
	return ok && types.Identical(s.Elem(), types.Typ[types.Byte])
}

// IsError reports whether t is error or a type that implements it.
func IsError(t types.Type) bool {
	if TypeName(t) == "" {
		return false
	}
	sig := method(t, "Error")
	return sig != nil && sig.Params().Len() == 0 && sig.Results().Len() == 1
}

// IsResult reports whether t is a reconciler's result, which can ask for another pass.
func IsResult(t types.Type) bool {
	return field(t, "RequeueAfter") != nil || field(t, "Requeue") != nil
}

// IsCachingClient reports whether reads through a controller-runtime client of type t are taken to be cached.
// A bare reader is not, since projects keep one beside the full client to bypass the cache.
func IsCachingClient(t types.Type) bool {
	return types.IsInterface(t) && method(t, "List") != nil && (method(t, "Update") != nil || method(t, "GetInformer") != nil)
}

// IsPredicate reports whether t is a controller-runtime predicate.
func IsPredicate(t types.Type) bool {
	if TypeName(t) == "" {
		return false
	}
	r := result(t, "Generic")
	return r != nil && types.Identical(r, types.Typ[types.Bool])
}

// IsRuntimeClient reports whether a type is one of controller-runtime's clients.
func IsRuntimeClient(typeName string) bool { return strings.HasPrefix(typeName, crClient+".") }

// IsUnstructured reports whether a type holds an object of any kind, as a map.
func IsUnstructured(typeName string) bool {
	return typeName == machinery+"apis/meta/v1/unstructured.Unstructured"
}

// HoldsHandler reports whether a struct only carries an informer's event handler, in its field Handler.
func HoldsHandler(typeName string) bool {
	return strings.HasSuffix(typeName, "FilteringResourceEventHandler") || typeName == clientGo+"tools/cache.InformerOptions"
}
