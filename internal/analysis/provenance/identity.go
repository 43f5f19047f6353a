package provenance

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// IsReadAgain reports whether a write must send the object that a change is made to, from a separate read of it.
func IsReadAgain(w *valueflow.Write, c Change) bool {
	return w.Kind != "" && w.Identify().IsSame(valueflow.IdentifyLocation(c.Loc, c.At)) && !ComputeHistory(w).Related(ComputeObjectHistory(c.Loc, c.After()))
}

var byKind valueflow.Memo[*valueflow.Graph, map[string][]*valueflow.Write]

// WritesOfKind lists, in order, the writes of one kind in a trace.
func WritesOfKind(t *valueflow.Graph, kind string) []*valueflow.Write {
	return byKind.Get(t, t, func(t *valueflow.Graph) map[string][]*valueflow.Write {
		kinds := map[string][]*valueflow.Write{}
		for _, o := range t.Writes {
			kinds[o.Kind] = append(kinds[o.Kind], o)
		}
		return kinds
	})[kind]
}

// IsSetting reports whether a place lies in the spec of a custom resource, which its user writes.
func IsSetting(l valueflow.Loc) bool {
	return l.Object.Kind != "" && !catalog.BuiltIn(l.Object.Kind) && l.Path.Under(field.Spec)
}
