package provenance

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// writeIndex finds the writes of one object without a look at every write of the trace.
type writeIndex struct {
	byPlace map[valueflow.Loc][]int // indexes in Trace.Writes
	byCall  map[*valueflow.Call][]int
	byPath  map[target]map[field.Path][]*valueflow.Write // by the plain paths that they change
	number  map[*valueflow.Write]int
}

type target struct {
	kind     string
	endpoint catalog.Endpoint
}

var indexes valueflow.Memo[*valueflow.Graph, *writeIndex]

func indexed(t *valueflow.Graph) *writeIndex {
	return indexes.Get(t, t, func(t *valueflow.Graph) *writeIndex {
		x := new(writeIndex)
		x.byPlace, x.byCall, x.number = map[valueflow.Loc][]int{}, map[*valueflow.Call][]int{}, map[*valueflow.Write]int{}
		x.byPath = map[target]map[field.Path][]*valueflow.Write{}
		for i, w := range t.Writes {
			x.addPaths(w)
			x.number[w], x.byCall[w.Call] = i, append(x.byCall[w.Call], i)
			for _, l := range ComputeHistory(w).Places {
				x.byPlace[l] = append(x.byPlace[l], i)
			}
		}
		return x
	})
}

func (x *writeIndex) addPaths(w *valueflow.Write) {
	key := target{w.Kind, w.Endpoint}
	if x.byPath[key] == nil {
		x.byPath[key] = map[field.Path][]*valueflow.Write{}
	}
	for _, c := range ComputeHistory(w).Changes {
		path := c.Path.Plain()
		if writes := x.byPath[key][path]; len(writes) == 0 || writes[len(writes)-1] != w {
			x.byPath[key][path] = append(writes, w)
		}
	}
}

// ChangedAlong lists the stored paths that w changes, or that a like write that always comes with it does.
func ChangedAlong(w *valueflow.Write) []field.Path {
	var paths []field.Path
	for path, writes := range indexed(w.Graph()).byPath[target{w.Kind, w.Endpoint}] {
		_, own := slices.BinarySearchFunc(writes, w.Sent.Seq(), func(o *valueflow.Write, seq int32) int { return cmp.Compare(o.Sent.Seq(), seq) })
		if w.Stores(path) && (own || slices.ContainsFunc(writes, func(o *valueflow.Write) bool {
			return valueflow.Dominates(o.Sent, w.At) && valueflow.IsPostDominatedBy(o.Sent, w.At)
		})) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

func (x *writeIndex) related(h *History) []int {
	var found []int
	for _, l := range h.Places {
		found = append(found, x.byPlace[l]...)
	}
	return found
}

func numbered(t *valueflow.Graph, numbers []int) []*valueflow.Write {
	slices.Sort(numbers)
	var writes []*valueflow.Write
	for _, i := range slices.Compact(numbers) {
		writes = append(writes, t.Writes[i])
	}
	return writes
}

// WritesRelated lists, in order, the writes whose histories are related to h.
func WritesRelated(t *valueflow.Graph, h *History) []*valueflow.Write {
	return numbered(t, indexed(t).related(h))
}

// Earlier lists, in order, the writes before w that send a copy of its object, or whose reply it sends.
func Earlier(w *valueflow.Write) []*valueflow.Write {
	x, h := indexed(w.Graph()), ComputeHistory(w)
	found := x.related(h)
	for _, origin := range h.Origins {
		if origin.Is == valueflow.Reply {
			found = append(found, x.byCall[origin.Call]...)
		}
	}
	own := x.number[w]
	return numbered(w.Graph(), slices.DeleteFunc(found, func(i int) bool { return i >= own }))
}

// IsOneMemory reports whether two pointers, or two structs that are read with no store between, show the same memory.
// They are then equal, whatever unseen calls have done to it.
func IsOneMemory(a, b *valueflow.Value) bool {
	if len(a.Locs) == 0 || !slices.Equal(a.Locs, b.Locs) {
		return false
	}
	if a.Is != valueflow.Snapshot || b.Is != valueflow.Snapshot {
		return a.Type.Shape == ir.Pointer && b.Type.Shape == ir.Pointer
	}
	isBetween := func(s *valueflow.Store) bool { return s.At.Before(a.At) != s.At.Before(b.At) }
	return !slices.ContainsFunc(a.Locs, func(l valueflow.Loc) bool { return slices.ContainsFunc(l.Object.Stores(), isBetween) })
}
