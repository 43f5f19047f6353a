package convergence

import (
	"iter"
	"maps"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// effects holds what the writes of one trace leave behind for the next pass.
type effects struct {
	edits    map[field.Path][]stored // by the first step of their fields
	unseen   []*valueflow.Write      // the writes that may change more than their edits
	unsure   []*valueflow.Write      // the writes that store their edits of the status only if the kind has no status subresource
	existing []*valueflow.Write      // the Creates and Deletes
	asks     map[string][]*valueflow.Call
	steps    int // that replays have spent on all this
}

// stored is one change in memory, and the writes that save it.
type stored struct {
	*valueflow.Store
	path   field.Path
	writes []*valueflow.Write
}

var allEffects valueflow.Memo[*valueflow.Graph, *effects]

func effectsOf(t *valueflow.Graph) *effects { return allEffects.Get(t, t, findEffects) }

func findEffects(t *valueflow.Graph) *effects {
	e := &effects{edits: map[field.Path][]stored{}, asks: map[string][]*valueflow.Call{}}
	index := map[*valueflow.Store]int{}
	for _, w := range t.Writes {
		if !w.Modifies() {
			e.existing = append(e.existing, w)
			continue
		}
		set, h := payload.Of(w), provenance.ComputeHistory(w)
		if !set.Complete.IsYes() || h.Built && w.Verb != catalog.Apply {
			e.unseen = append(e.unseen, w)
		}
		if w.StoresStatus == tristate.Unknown && len(set.Dropped) > 0 {
			e.unsure = append(e.unsure, w)
		}
		for _, edit := range set.Edits {
			for _, c := range parts(edit.Change) {
				path := c.Path.Plain()
				list := e.edits[path.First()]
				if i, known := index[c.Store]; known && i < len(list) && list[i].Store == c.Store {
					list[i].writes = append(list[i].writes, w)
				} else {
					index[c.Store], e.edits[path.First()] = len(list), append(list, stored{c.Store, path, []*valueflow.Write{w}})
				}
			}
		}
	}
	for _, c := range t.Unfollowed {
		e.asks[party(c)] = append(e.asks[party(c)], c)
	}
	return e
}

// shows reports whether the change can show in a look at a field that it overlaps.
func (s stored) shows(look provenance.Look, path field.Path) bool {
	entry := provenance.Change{Store: s.Store}.Entry()
	isOtherEntry := look.Entry != "" && (entry != "" && entry != look.Entry || s.assignsEmptyMap())
	// A change inside an element, or behind a pointer, leaves the length and the pointer as they are.
	rest, inside := s.path.Below(path)
	isTooDeep := look.Glance && inside && rest != field.Whole && rest != field.Elem
	return !isOtherEntry && !isTooDeep
}

// assignsEmptyMap reports whether the change must assign a map that has no entry yet.
func (s stored) assignsEmptyMap() bool {
	return payload.IsEmptyMap(s.Value) && !slices.ContainsFunc(s.Value.Locs[0].Object.Stores(), func(put *valueflow.Store) bool { return put.At.Before(s.At) })
}

// copies reports whether the change assigns a field what the same field holds in the object of a place, or in a copy
// of that. If the two objects are one, nothing changes, and if they are two, the place is not the one changed.
func (s stored) copies(l valueflow.Loc) bool {
	v := s.Value
	if s.How != valueflow.Assign || v.Is != valueflow.Initial || inObject(v.From[0].Path) != s.path {
		return false
	}
	return provenance.ComputeObjectHistory(v.From[0], s.At).Related(provenance.ComputeObjectHistory(l, s.At))
}

// parts returns the changes that were made to a copy of the live struct which a change assigns, or else the change itself.
func parts(c provenance.Change) []provenance.Change {
	if c.Value.Type.Shape != ir.Struct || c.How != valueflow.Assign {
		return []provenance.Change{c}
	}
	h := provenance.ComputeValueHistory(c.Value, c.At)
	isOwnCopy := slices.ContainsFunc(h.Places, func(l valueflow.Loc) bool {
		return l.Object.Kind == c.Loc.Object.Kind && !l.Object.IsNew() && inObject(l.Path) == c.Path.Plain()
	})
	if !isOwnCopy || !h.IsComplete() || !h.Live() {
		return []provenance.Change{c}
	}
	changes := slices.Clone(h.Changes)
	for i := range changes {
		changes[i].Path = c.Path + changes[i].Path
	}
	return changes
}

// tops lists the fields with which a path in an API object starts.
var tops = []field.Path{field.Meta, field.Spec, field.Status}

// inObject returns the part of a path in memory that lies within an API object, which may itself lie in a list or a struct.
func inObject(path field.Path) field.Path {
	path = path.Plain()
	for rest := path; rest != field.Whole; rest = rest.After(rest.First()) {
		if slices.Contains(tops, rest.First()) {
			return rest
		}
	}
	return path.After(field.Items).After(field.Elem)
}

// overlapping yields the changes to a field, or to something around or inside it.
func (e *effects) overlapping(path field.Path) iter.Seq[stored] {
	firsts := []field.Path{path.First()}
	if path == field.Whole {
		firsts = slices.Sorted(maps.Keys(e.edits))
	}
	return func(yield func(stored) bool) {
		for _, first := range firsts {
			for _, s := range e.edits[first] {
				if s.path.Overlaps(path) && !yield(s) {
					return
				}
			}
		}
	}
}

// party names what is behind a call that is not followed: its package, as far as that is known.
func party(c *valueflow.Call) string {
	if c.Callee == nil {
		return ""
	}
	return c.Callee.Pkg
}
