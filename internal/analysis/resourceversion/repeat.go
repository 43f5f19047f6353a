package resourceversion

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// An attempt is safe to repeat if what it sends depends only on its own read, and on what no attempt changes.

// attempt is one try at a write, which starts with a read.
type attempt struct {
	*valueflow.Write
	retry *errorflow.End
	read  *valueflow.Value
}

func attemptAt(w *valueflow.Write, retry *errorflow.End) (attempt, bool) {
	read := readOf(w)
	return attempt{w, retry, read}, read != nil && w.Object != nil && retry.Repeats(read.At)
}

// Grown finds the places where each attempt of a retry adds to a value that outlives it, and that the write sends.
func Grown(w *valueflow.Write, retry *errorflow.End) (found tristate.Found[valueflow.Point]) {
	a, ok := attemptAt(w, retry)
	if !ok {
		return found
	}
	found.Rest = provenance.Contents(w.Object.Locs, field.Whole, w.Sent, func(s *provenance.Step) bool {
		v := s.Value
		if v == nil || !s.Whole || v.Is != valueflow.Appended && (v.Is != valueflow.Binary || v.Text != "+") {
			return s.Whole
		}
		if retry.Repeats(v.At) && a.accumulates(v) && !a.looksFirst(v) {
			found.Items = append(found.Items, v.At)
		}
		return true
	})
	return found
}

// accumulates reports whether the next attempt finds a sum or an appended list in the place of its first operand.
func (a attempt) accumulates(v *valueflow.Value) bool {
	old := v.Args[0]
	countsTries := v.Is == valueflow.Binary && !v.Type.Text && v.Args[1].Is == valueflow.Constant
	if loop := a.retry.Loop; old.IsPhi() && loop.Loop != nil {
		return !countsTries && old.At.F == loop.F && old.At.Instr().Block == loop.Header && slices.Contains(old.Leaves(), v)
	}
	if len(old.From) != 1 || old.From[0].Path.Has(field.Elem) || a.retry.Repeats(old.From[0].Object.At) {
		return false
	}
	place, kept := old.From[0], false
	for _, s := range place.Object.Stores() {
		if _, covers := s.Covers(place.Path); covers && a.retry.Repeats(s.At) {
			if s.Value.Is != v.Is || s.Value.Type.Shape != v.Type.Shape || !valueflow.IsSameLocation(s.Value.Args[0].From, old.From) {
				return false // the attempt sets it afresh
			}
			kept = kept || s.Value == v
		}
	}
	return kept && (!countsTries || place.Path != field.Whole)
}

// looksFirst reports whether a branch of the attempt looks at a value before it adds to it.
func (a attempt) looksFirst(v *valueflow.Value) bool {
	old := v.Args[0]
	return slices.ContainsFunc(v.At.GetControlConditions(a.retry.At.F), func(c valueflow.Cond) bool {
		return !c.IsLoop() && a.retry.Repeats(c.At()) && derives(c.Value(), v.At, func(o *valueflow.Value) bool { return o == old || valueflow.IsSameLocation(o.From, old.From) })
	})
}

// derives reports whether a value has a source that satisfies a test, or sources that are not known.
func derives(v *valueflow.Value, at valueflow.Point, test func(*valueflow.Value) bool) (found bool) {
	rest := provenance.Sources(v, at, func(s *provenance.Step) bool {
		found = found || s.Value != nil && test(s.Value)
		return !found
	})
	return found || !rest.IsNo()
}

// Replay is something that an attempt sends as it was in a read from before the retry.
type Replay struct {
	At   valueflow.Point // where it is put into the object
	Path field.Path      // Whole, if only the resourceVersion is new
	Old  valueflow.Point // the earlier read

	Counts  bool            // it is a sum, which loses the writer's own earlier steps too
	Foreign tristate.Answer // the code shows that the status has another writer
}

// Replayed finds what a retry takes from an earlier read of the object, and sends under the version of a new one.
func Replayed(w *valueflow.Write, retry *errorflow.End) (found tristate.Found[Replay]) {
	a, ok := attemptAt(w, retry)
	if !ok {
		return found
	}
	h := provenance.ComputeHistory(w)
	found.Rest = h.IsTruncated()
	for _, c := range h.Changes {
		if !retry.Repeats(c.At) || c.How != valueflow.Assign {
			continue
		}
		old, path := a.oldValue(c), c.Path
		if path == field.ResourceVersion {
			old, path = a.oldObject(h), field.Whole
		}
		r := Replay{At: c.At, Path: path, Counts: c.Value.Type.Shape == ir.Scalar}
		if path == field.Status && old == nil {
			old, r.Foreign = a.oldSharedStatus(c)
		}
		if old != nil {
			r.Old = old.At
			found.Consider(r, a.checksUnchanged(old).Not())
		} else {
			found.Rest = found.Rest.Or(r.Foreign)
		}
	}
	return found
}

// isOld reports whether a value is the object that the attempt reads, as it was before the retry.
func (a attempt) isOld(v *valueflow.Value) bool {
	return (v.Is == valueflow.Fetched || v.Is == valueflow.Input) && !a.retry.Repeats(v.At) && a.read.Call.IdentifyRead().IsFrom(v) && !a.isOfOtherCluster(v)
}

// isOfOtherCluster reports whether an object is read by a second client, through which the trace also writes.
// One that only reads is more likely a way around the cache.
func (a attempt) isOfOtherCluster(v *valueflow.Value) bool {
	if v.Is != valueflow.Fetched || len(v.Call.Args) == 0 {
		return false
	}
	ours, theirs := a.read.Call.Args[0].Only(), v.Call.Args[0].Only()
	areFields := ours != nil && theirs != nil && ours.Is == valueflow.Initial && theirs.Is == valueflow.Initial
	writesBy := func(client *valueflow.Value) bool {
		return slices.ContainsFunc(a.Graph().Writes, func(w *valueflow.Write) bool { return a.Graph().AreEqual(w.Client(), client) })
	}
	return areFields && !a.Graph().AreEqual(ours, theirs) && writesBy(ours) && writesBy(theirs)
}

// oldObject returns the earlier read, if that is what an Update sends whole.
func (a attempt) oldObject(h *provenance.History) *valueflow.Value {
	if a.IsRaw() && a.Endpoint == catalog.Main && h.IsRead() && len(h.Origins) == 1 && a.isOld(h.Origins[0]) {
		return h.Origins[0]
	}
	return nil
}

// oldValue returns the earlier read from whose value of a field a change makes the new one, with no look at the present value.
func (a attempt) oldValue(c provenance.Change) (old *valueflow.Value) {
	if c.Path == field.ResourceVersion || !a.Stores(c.Path) || c.Path.Has(field.Elem) {
		return nil
	}
	// A status is taken to have one writer, and a single value to be meant as it is. What is handed in may be what is wanted.
	shape := c.Value.Type.Shape
	copyErases := !c.Path.Under(field.Status) && (shape == ir.Struct || shape == ir.Slice || shape == ir.Map)
	merges := false
	rest := provenance.Sources(c.Value, c.At, func(s *provenance.Step) bool {
		if s.Value == nil || s.Prev == nil {
			return true
		}
		isField := readsField(s.Prev, c.Path)
		merges = merges || s.Value == a.read && isField && a.loads(s.Prev)
		if isField && (buildsOn(s.Prev, c) || copyErases && s.Prev.Whole && s.Value.Is == valueflow.Fetched) && a.isOld(s.Value) {
			old = s.Value
		}
		return !merges && s.Value.Is != valueflow.Fetched
	})
	if merges || !rest.IsNo() {
		return nil
	}
	return old
}

// loads reports whether the attempt itself loads what a step has come to. A list that was loaded before the
// retry is not what a later read into the same variable brings.
func (a attempt) loads(s *provenance.Step) bool {
	for step := range s.Trail {
		if step.Value != nil {
			return a.retry.Repeats(step.Value.At)
		}
	}
	return false
}

// readsField reports whether a step is to a field, or to a part of it.
func readsField(s *provenance.Step, path field.Path) bool {
	places := []valueflow.Loc{s.Loc}
	if s.Value != nil {
		places = s.Value.From
	}
	return len(places) == 1 && places[0].Path.Plain().Under(path.Plain())
}

// buildsOn reports whether a change's own value is a sum or an append that takes in what a step has come to.
func buildsOn(s *provenance.Step, c provenance.Change) bool {
	for step := range s.Trail {
		v := step.Value
		isSum := v != nil && v.Is == valueflow.Binary && (v.Text == "+" || v.Text == "-")
		if (isSum || v != nil && v.Is == valueflow.Appended) && step.Whole && step.Path.Plain() == field.Whole {
			return c.Value.Type.Shape != ir.Struct
		}
	}
	return false
}

// checksUnchanged answers whether the attempt writes only if what it has read equals what was read before.
func (a attempt) checksUnchanged(old *valueflow.Value) tristate.Answer {
	for _, c := range a.At.GetControlConditions(a.retry.At.F) {
		v, taken := c.Test()
		ifEqual := v.Is == valueflow.Compared && taken || v.IsEquality() && taken == (v.Text == "==")
		if !ifEqual || len(v.Args) < 2 || slices.ContainsFunc(v.Args[0].From, func(l valueflow.Loc) bool { return l.Path == field.UID }) {
			continue
		}
		if derives(v, v.At, func(o *valueflow.Value) bool { return o == old }) && derives(v, v.At, func(o *valueflow.Value) bool { return o == a.read }) {
			return tristate.True(v.At.Pos(), "it goes on only if the two reads agree")
		}
	}
	return tristate.Answer{}
}
