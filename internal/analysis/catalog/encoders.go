package catalog

import (
	"go/types"
	"reflect"
	"slices"
)

const jsonV2 = "encoding/json/v2."

// Encoders that write the entries of a map in iteration order unless an option makes them sort the keys.
var (
	// UnsortedEncoders encode their first argument if they return bytes, and otherwise their second into the first.
	UnsortedEncoders = Names{jsonV2 + "Marshal", jsonV2 + "MarshalWrite", jsonV2 + "MarshalEncode", "encoding/gob.Encoder.Encode"}
	// EncoderConstructors take options that serve as defaults for each call of an EncoderUsers function.
	EncoderConstructors = Names{"encoding/json/jsontext.NewEncoder"}
	EncoderUsers        = Names{jsonV2 + "MarshalEncode"}

	// PointeeSorts sort the keys in the JSON to which their receiver points. Format is taken to have the option for that.
	PointeeSorts = Names{"encoding/json/jsontext.Value.Canonicalize", "encoding/json/jsontext.Value.Format"}

	// EncoderOptionTypes are the types of the options. Of several options that decide the key order, the last one applies.
	EncoderOptionTypes = Names{"encoding/json/internal/jsonopts.Options"}
	KeyOrderOptions    = Names{jsonV2 + "Deterministic"} // the argument tells whether keys are sorted
	SortingOptions     = Names{"encoding/json.DefaultOptionsV1"}
	NonSortingOptions  = Names{jsonV2 + "DefaultOptionsV2"}
	OptionJoiners      = Names{jsonV2 + "JoinOptions"}
	// OptionConstructors include those above. The others leave the key order as it is.
	OptionConstructors = Names{"encoding/json.*", jsonV2 + "*", "encoding/json/jsontext.*"}
)

// MapContent says whether the encoded form of a type contains the entries of a map.
type MapContent uint8

// The members are ordered, so that the content of a struct is the maximum over its fields.
const (
	NoMap          MapContent = iota
	DynamicContent            // it depends on the dynamic type of an interface value
	HasMap
)

// marshalMethods lists the methods by which a type takes over its own encoding.
var marshalMethods = []string{"MarshalJSON", "MarshalJSONTo", "MarshalText", "GobEncode"}

// FindMapContent returns what an encoder that uses reflection reaches in a value of type t.
func FindMapContent(t types.Type) MapContent { return findMapContent(t, map[types.Type]bool{}) }

func findMapContent(t types.Type, visited map[types.Type]bool) MapContent {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if _, isBasic := named.Underlying().(*types.Basic); isBasic || visited[named] {
			return NoMap
		}
		visited[named] = true
		if slices.ContainsFunc(marshalMethods, func(name string) bool { return method(named, name) != nil }) {
			return NoMap
		}
	}
	content := NoMap
	switch u := t.Underlying().(type) {
	case *types.Map:
		content = HasMap
	case *types.Interface:
		content = DynamicContent
	case *types.Pointer, *types.Slice, *types.Array:
		content = findMapContent(u.(interface{ Elem() types.Type }).Elem(), visited)
	case *types.Struct:
		for i := 0; i < u.NumFields() && content != HasMap; i++ {
			if f := u.Field(i); (f.Exported() || f.Embedded()) && reflect.StructTag(u.Tag(i)).Get("json") != "-" {
				content = max(content, findMapContent(f.Type(), visited))
			}
		}
	}
	return content
}
