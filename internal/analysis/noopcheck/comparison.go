package noopcheck

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Updates reports whether a write is meant to bring an object that exists up to date.
func Updates(w *valueflow.Write) bool { return w.Modifies() || Recreates(w) }

var createdKinds valueflow.Memo[*valueflow.Graph, map[string]bool]

// Recreates reports whether a write deletes an object of a kind that the same code creates, in this pass or the next.
func Recreates(w *valueflow.Write) bool {
	return w.Verb == catalog.Delete && w.Kind != "" && createdKinds.Get(w.Graph(), w.Graph(), func(t *valueflow.Graph) map[string]bool {
		kinds := map[string]bool{}
		for _, o := range t.Writes {
			kinds[o.Kind] = kinds[o.Kind] || o.Verb == catalog.Create || o.Verb == catalog.Ensure
		}
		return kinds
	})[w.Kind]
}

// CreatedAgain returns the Create that always follows a Delete, for an object of the same name, or nil.
func CreatedAgain(w *valueflow.Write) *valueflow.Write {
	if w.Object == nil {
		return nil
	}
	for _, o := range w.Graph().WritesAfter(w.Sent) {
		if o.Verb != catalog.Create || o.Kind != w.Kind || o.Object == nil || !valueflow.IsPostDominatedBy(w.Sent, o.At) {
			continue
		}
		if w.Identify().IsSame(o.Identify()) {
			return o
		}
	}
	return nil
}

// comparison is one of those on which a write depends.
type comparison struct {
	*valueflow.Value
	q          *convergence.Query
	w          *valueflow.Write
	path       field.Path
	omitsEmpty func(field.Path) bool
	ofKind     bool // one side is the field at path of the written kind
}

func comparisons(w *valueflow.Write) []comparison {
	q := convergence.GetQuery(w)
	var all []comparison
	for _, v := range q.Compares() {
		c := comparison{Value: v, q: q, w: w}
		c.path, c.ofKind = q.Compared(v)
		all = append(all, c)
	}
	return all
}

// Compared returns the field of the written kind that one side of a comparison is, or is the JSON or the hash of.
func Compared(w *valueflow.Write, v *valueflow.Value) (field.Path, bool) {
	q := convergence.GetQuery(w)
	if path, ok := q.Compared(v); ok {
		return path, true
	}
	for _, operand := range v.Args[:2] {
		if subject, ok := encoded(sideOf(operand, v.At)); ok {
			if path, ok := q.FieldOf(subject.Value); ok {
				return path, true
			}
		}
	}
	return "", false
}

// side is what one operand of a comparison shows.
type side struct {
	*valueflow.Value
	at valueflow.Point // when it is looked at
}

func sideOf(v *valueflow.Value, at valueflow.Point) side {
	if v.Is == valueflow.Snapshot {
		at = v.At
	}
	return side{v, at}
}

func (s side) history() *provenance.History {
	if len(s.Locs) == 0 {
		return provenance.ComputeLocationHistory(s.From, s.at)
	}
	return provenance.ComputeValueHistory(s.Value, s.at)
}

// isLive reports whether the side may be as it was read. The literal that a read fills is no change.
func (s side) isLive() bool { return s.at.IsValid() && liveSides.Get(s.at.F.Graph, s, mayBeAsRead) }

func mayBeAsRead(s side) bool {
	h := s.history()
	isEdit := func(c provenance.Change) bool { return c.How != valueflow.Literal }
	return h.Live() && len(h.Changes) == 0 || h.ComesFrom(valueflow.Fetched) && !slices.ContainsFunc(h.Changes, isEdit)
}

// pair is a comparison of a part of the live object with what is desired there.
type pair struct {
	comparison
	live, desired side
	kind          string
	ignored       []field.Path    // the names of the fields that are left out
	isRecognised  tristate.Answer // whether its options are known: Yes, or Unknown
	skipsUnset    bool            // only the numbers count among what the desired side leaves unset
}

// pairs returns the ways to take a comparison as a pair. It sees through JSON and hashes of both sides.
func (c comparison) pairs() (pairs []pair) {
	ignored, known := ignoredFields(c.Value)
	if isWritten(c.Args[0]) || isWritten(c.Args[1]) { // a test against a constant asks what state the object is in
		return nil
	}
	isRecognised := tristate.Bool(true)
	if !known {
		isRecognised = tristate.Maybe(tristate.Gap{At: c.At.Pos(), Cause: tristate.Untraced, What: "an option of " + c.At.Name()})
	}
	sides := [2]side{sideOf(c.Args[0], c.At), sideOf(c.Args[1], c.At)}
	if a, ok := encoded(sides[0]); ok {
		if b, ok := encoded(sides[1]); ok && a.Type.Name == b.Type.Name {
			sides = [2]side{a, b}
		}
	}
	for i, live := range sides {
		path, ok := c.fieldOf(live.Value)
		if !ok || !live.isLive() {
			continue
		}
		c.path = path
		// DeepDerivative skips what its first argument leaves unset.
		skipsUnset := c.Is == valueflow.Compared && c.Call.Effect.Is(catalog.Subset) && i == 1
		pairs = append(pairs, pair{c, live, sides[1-i], cmp.Or(c.w.Kind, live.Places()[0].Object.Kind), ignored, isRecognised, skipsUnset})
	}
	return pairs
}

// fieldOf returns the field of the written kind that a value is. A write that serves several kinds is taken to be of
// the one whose difference leads to it.
func (c comparison) fieldOf(v *valueflow.Value) (field.Path, bool) {
	if path, ok := c.q.FieldOf(v); ok || c.w.Kind != "" {
		return path, ok
	}
	places := v.Places()
	if len(places) == 0 || places[0].Object.Kind == "" || !c.leadsToWrite() {
		return "", false
	}
	return places[0].Path.Plain(), true
}

// ignores reports whether the comparison leaves a field out.
func (p pair) ignores(path field.Path) bool { return slices.ContainsFunc(p.ignored, path.Has) }

// encoded returns the one struct, list or map of which a side is the text or the hash.
func encoded(s side) (side, bool) {
	if !s.at.IsValid() {
		return side{}, false
	}
	subject := encodings.Get(s.at.F.Graph, s, subjectOf).subject
	return subject, subject.Value != nil
}

// encoding is the result of a search for what a side is the text or the hash of.
type encoding struct {
	subject side
	missed  tristate.Answer // Unknown if a limit has left the subject open, and otherwise No
}

// Many writes of a trace depend on the same comparisons.
var (
	encodings valueflow.Memo[side, encoding]
	liveSides valueflow.Memo[side, bool]
)

func subjectOf(s side) encoding {
	if !slices.ContainsFunc(s.Leaves(), isComputed) {
		return encoding{}
	}
	var subjects []side
	missed := provenance.Sources(s.Value, s.at, func(step *provenance.Step) bool {
		v := step.Value
		if v == nil || v.Is == valueflow.Packed || v.Is == valueflow.Derived {
			return true
		}
		user := step.Prev
		for user != nil && (user.Value == nil || user.Value.Is == valueflow.Packed) {
			user = user.Prev
		}
		isOperand := user != nil && user.Value.Call.Names(catalog.Encoders)
		if isOperand && len(v.Locs) > 0 && !slices.ContainsFunc(v.Leaves(), isComputed) {
			if !slices.ContainsFunc(subjects, func(o side) bool { return o.Value == v }) {
				subjects = append(subjects, sideOf(v, user.Value.At))
			}
			return false
		}
		return v.IsChoice() || v.Is == valueflow.Address || v.Is == valueflow.Snapshot
	})
	switch {
	case len(subjects) > 1:
		return encoding{}
	case len(subjects) == 0 || !missed.IsNo():
		return encoding{missed: missed}
	}
	return encoding{subject: subjects[0]}
}

func isComputed(v *valueflow.Value) bool { return v.Is == valueflow.Derived }

// isLivePlace reports whether a place lies in an object of the written kind that was read, and not built.
func (c comparison) isLivePlace(l valueflow.Loc) bool {
	_, ok := c.q.Field(l)
	return ok && len(provenance.ComputeObjectHistory(l, c.At).Origins) > 0
}
