package payload

import (
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Summary is a Set as plain data, for comparing the writes of different controllers and packages.
type Summary struct {
	Object   string // identifies the object, if something does
	Target   string // likewise for one that is fetched: "namespace/name", or Reconciled
	Edits    []Brief
	Complete bool
	BuiltAt  source.Pos // of a status that replaces the live one
}

// Brief is an Edit as plain data.
type Brief struct {
	Field field.Path
	Name  string
	List  field.Path // the list that it replaces or edits, if any
	Value string     // the constant, quoted, to which it puts the field whenever that holds another
	Blind bool       // it replaces the whole status or object with one that owes nothing to the live one
}

// Summarise returns what a write sends, with each field once.
func Summarise(w *valueflow.Write) Summary {
	set := Of(w)
	s := Summary{Object: objectOf(w), Complete: set.Complete.IsYes()}
	seen := map[Brief]bool{}
	for _, e := range set.Edits {
		b := Brief{Field: e.Field, Name: e.Name(), List: e.List(), Blind: e.Path == field.Status && replacesStatus(e)}
		if b.Value = e.insistsOn(); b.Value != "" && s.Target == "" {
			s.Target = targetOf(w)
		}
		if b.Blind {
			s.BuiltAt = builtAt(e)
		}
		if !seen[b] {
			seen[b], s.Edits = true, append(s.Edits, b)
		}
	}
	if isRebuilt(w, s.Object) {
		s.Edits = append(s.Edits, Brief{Field: field.Whole, Blind: true})
	}
	return s
}

// Join adds what the same write sends in another context.
func (s *Summary) Join(other Summary) {
	for _, b := range other.Edits {
		if !slices.Contains(s.Edits, b) {
			s.Edits = append(s.Edits, b)
		}
	}
	if s.Complete = s.Complete && other.Complete; s.Target != other.Target {
		s.Target = ""
	}
}

// Replaces reports whether the write replaces the status, or the whole object, without regard to the live one.
func (s Summary) Replaces(path field.Path) bool {
	return slices.ContainsFunc(s.Edits, func(b Brief) bool { return b.Blind && b.Field == path })
}

// EditsList reports whether the write changes a list.
func (s Summary) EditsList(list field.Path) bool {
	return slices.ContainsFunc(s.Edits, func(b Brief) bool { return b.List == list })
}

// DiffersFrom reports whether two writes are known to set different fields. An empty apply gives fields up on purpose.
func (s Summary) DiffersFrom(other Summary) bool {
	ours, theirs := s.names(), other.names()
	return len(ours) > 0 && len(theirs) > 0 && !slices.Equal(ours, theirs)
}

// names lists the fields that are set, if all are known.
func (s Summary) names() []string {
	var names []string
	for _, b := range s.Edits {
		if s.Complete {
			names = append(names, b.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// objectOf identifies the object of a write: by the name that it is given, or for a status by the one that it was read by.
func objectOf(w *valueflow.Write) string {
	h := provenance.ComputeHistory(w)
	switch {
	case w.Object == nil:
	case w.Verb == catalog.Apply, h.FromScratch() && w.Endpoint != catalog.Status:
		return provenance.ObjectName(w)
	case w.IsRaw() && w.Endpoint == catalog.Status:
		return h.ReadName()
	}
	return ""
}

// replacesStatus reports whether a raw Update sends a status that is assigned whole, and was not made from the one that it replaces.
// One that is put on the reply to the writer's own write is likely that of an object which it maintains alone.
func replacesStatus(e Edit) bool {
	h := provenance.ComputeHistory(e.w)
	if !e.w.IsRaw() || e.w.Endpoint != catalog.Status || h.ComesFrom(valueflow.Reply) {
		return false
	}
	made := provenance.ComputeLocationHistory(e.Value.Locs, e.At)
	merged := slices.ContainsFunc(made.Origins, func(v *valueflow.Value) bool { return slices.Contains(h.Origins, v) })
	return made.IsComplete() && !merged && !e.IsEcho()
}

// builtAt returns the place of the latest change to the struct that an edit assigns whole.
func builtAt(e Edit) source.Pos {
	if changes := provenance.ComputeLocationHistory(e.Value.Locs, e.At).Changes; changes != nil {
		return changes[0].At.Pos()
	}
	return e.At.Pos()
}

// isRebuilt reports whether an object with a constant name is built from scratch, with nothing from a read of itself.
func isRebuilt(w *valueflow.Write, object string) bool {
	hasConstantName := object != "" && !strings.Contains(object, "$")
	if !hasConstantName || w.Verb == catalog.Apply || w.Endpoint == catalog.Status {
		return false
	}
	_, name, _ := strings.Cut(object, "/")
	mayBeName := func(v *valueflow.Value) bool {
		text, ok := v.Const()
		return !ok || text == name
	}
	readsLive := false
	missed := provenance.Contents(w.Object.Locs, field.Whole, w.Sent, func(s *provenance.Step) bool {
		v := s.Value
		isRead := v != nil && v.Is == valueflow.Fetched && v.Call.Effect.Kind == w.Kind
		if isRead && !s.Path.Under(field.ResourceVersion) {
			readsLive = readsLive || slices.ContainsFunc(provenance.NameRead(v.Call).Leaves(), mayBeName)
		}
		return !readsLive
	})
	return !readsLive && missed.IsNo()
}
