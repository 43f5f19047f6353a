package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

var histories valueflow.Memo[*valueflow.Write, *History]

// ComputeHistory returns the history of the object that a write sends.
func ComputeHistory(w *valueflow.Write) *History {
	return histories.Get(w.Graph(), w, func(w *valueflow.Write) *History {
		if w.Object == nil {
			return ComputeLocationHistory(nil, w.Sent)
		}
		return ComputeLocationHistory(w.Object.Locs, w.Sent)
	})
}

// Versions returns where the resourceVersion that the write carries may come from: reads, replies, inputs or constants.
func Versions(w *valueflow.Write) []*valueflow.Value {
	object := w.Object
	if w.Diff != nil {
		object = w.Base()
	}
	if object == nil {
		return []*valueflow.Value{valueflow.Unknown}
	}
	var origins []*valueflow.Value
	for _, v := range object.Scalar(field.ResourceVersion, w.Sent).Leaves() {
		if v.Is == valueflow.Initial {
			v = v.Args[0]
		}
		if !slices.Contains(origins, v) {
			origins = append(origins, v)
		}
	}
	return origins
}
