package convergence

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Guards answers whether a pass that goes one way at a branch, and so comes to p and to the write, closes that way for
// the next pass. It does if the branch reads something that the pass stores, in an object or in memory, unless what it
// stores leads the same way again. Any other branch is a gate, which may stay open as long as the world stays as it is.
func (q *Query) Guards(c valueflow.Cond, p valueflow.Point) tristate.Answer {
	v, taken := c.Test()
	return replay{Query: q, branch: c, goal: p, effects: effectsOf(q.w.Graph()), known: &known{}}.changes(v, taken)
}

// outcome is one answer to a test, in a pass that comes to a goal.
type outcome struct {
	test   *valueflow.Value
	answer bool
	goal   valueflow.Point
}

// replay asks a branch's question again, on the state that a pass leaves.
type replay struct {
	*Query
	branch  valueflow.Cond
	goal    valueflow.Point
	effects *effects

	// The test that is being asked, which is the branch's own or a part of it.
	test     *valueflow.Value
	answer   bool
	evidence *provenance.Evidence

	depth int // of the joins that are being looked into
	known *known
}

// changes answers whether a test that has had one answer must have the other in the next pass.
func (r replay) changes(test *valueflow.Value, answer bool) tristate.Answer {
	for test.Is == valueflow.Negated {
		test, answer = test.Args[0], !answer
	}
	key := outcome{test, answer, r.goal}
	if is, known := r.guards[key]; known {
		return is
	}
	if isAgreement(test, answer) {
		return tristate.Answer{}
	}
	r.test, r.answer, r.evidence = test, answer, provenance.EvidenceOf(test, r.branch.At())
	if r.agreesOnField() || r.findsByKey() || r.findsObject() {
		return tristate.Answer{}
	}
	is := r.readsStored()
	r.guards[key] = is // for a test that its own choice depends on
	if !is.IsNo() && r.isChosenAgain() {
		is = tristate.Answer{}
	}
	r.guards[key] = is
	return is
}

// isAgreement reports whether an answer says that two things are equal which a library compares, that an object has its
// owner, or that a helper has changed nothing. That is how steady state looks, and what a pass stores only keeps it so.
func isAgreement(test *valueflow.Value, answer bool) bool {
	comparesStructs := test.IsEquality() && test.Args[0].Type.Shape == ir.Struct
	switch {
	case test.Is == valueflow.Compared && test.Type.Shape == ir.Bool, comparesStructs:
		return answer == saysEqual(test) && !asksIfUnset(test)
	case asksIfDiffIsEmpty(test):
		return answer == (test.Text == "==")
	case test.Call.Names(catalog.OwnerTests):
		return answer
	case test.Is == valueflow.Changed && test.Role() != catalog.Guard:
		return !answer
	}
	return false
}

// asksIfDiffIsEmpty reports whether a test holds the text of a difference, or its length, against nothing.
func asksIfDiffIsEmpty(test *valueflow.Value) bool {
	if isTest := test.IsEquality() || test.Is == valueflow.Binary && test.Text == ">"; !isTest || !test.Args[1].IsZero() {
		return false
	}
	diff := test.Args[0].Measured().Only()
	return diff != nil && diff.Is == valueflow.Compared && diff.Type.Text
}

// asksIfUnset reports whether a comparison is with a struct in which nothing is set.
func asksIfUnset(compare *valueflow.Value) bool {
	return slices.ContainsFunc(compare.Args[:2], func(side *valueflow.Value) bool { return side.Type.Shape == ir.Struct && side.IsZero() })
}

// readsStored answers whether the test rests on something that the pass changes.
func (r replay) readsStored() tristate.Answer {
	e := r.evidence
	is := tristate.Any(e.Compares, r.looksForChange)
	if !is.IsYes() {
		is = is.Or(tristate.Any(e.Looks, r.isStored))
	}
	if !is.IsYes() {
		is = is.Or(e.Changed).Or(e.Memory).Or(tristate.Any(e.Fetches, r.isCreated)).Or(e.Unseen)
	}
	if !is.IsYes() {
		asked := tristate.Any(e.Unfollowed, r.isAnsweredAnew)
		if is = is.Or(asked); is.IsNo() {
			is = tristate.Any(e.Unfollowed, seemsToAct)
		}
	}
	return is
}

// inPass reports whether something runs in a pass that comes to the goal and to the write.
func (r replay) inPass(at valueflow.Point) bool {
	return remember(&r.withWrite, at, func() bool { return valueflow.MayExecute(at, r.w.Sent) }) &&
		remember(&r.known.withGoal, at, func() bool { return valueflow.MayExecute(at, r.goal) })
}

// looksForChange answers whether a comparison is of an object with an earlier state of itself, or of the written one with what it should be.
func (r replay) looksForChange(v *valueflow.Value) tristate.Answer {
	if v.Is != valueflow.Compared && v.Args[0].Type.Shape != ir.Struct {
		return tristate.Answer{}
	}
	a, b := provenance.ComputeValueHistory(v.Args[0], v.At), provenance.ComputeValueHistory(v.Args[1], v.At)
	path, ofKind := r.Compared(v)
	if a.Related(b) || ofKind && r.w.Stores(path) && r.Changes(path) {
		return tristate.True(v.At.Pos(), "this comparison decides whether it is sent")
	}
	return tristate.Answer{}
}

// isStored answers whether the pass saves a new value for a place that the branch reads.
func (r replay) isStored(look provenance.Look) tristate.Answer {
	if gap := r.spend(1); gap != nil {
		return tristate.Maybe(*gap)
	}
	l := look.Loc
	path, kind, ok := r.locate(l)
	isMadeAfresh := r.test.At.IsValid() && l.IsBlankAt(r.test.At) && l.Object.Name == ""
	if !ok || path.Under(field.TypeMeta) || isMadeAfresh {
		return tristate.Answer{}
	}
	ofKind := func(w *valueflow.Write) bool {
		if w.Endpoint == catalog.Other && !w.Stores(path) {
			return false
		}
		return mayWrite(w, l, kind) && r.inPass(w.Sent) && (w == r.w || !r.isSettledSide(kind) || r.comesAlong(w))
	}
	comesOrGoes := func(w *valueflow.Write) bool { return w.Kind == kind && mayWrite(w, l, kind) && r.changesExistence(w) }
	if r.isMovedByServer(path, kind) || slices.ContainsFunc(r.effects.existing, comesOrGoes) {
		return r.reason(l)
	}
	var changes []stored
	for s := range r.effects.overlapping(path) {
		if gap := r.spend(len(s.writes)); gap != nil {
			return tristate.Maybe(*gap)
		}
		isSaved := s.shows(look, path) && r.inPass(s.At) && slices.ContainsFunc(s.writes, ofKind)
		if isSaved && !r.leavesSetting(l, s.At, s.writes...) && !s.copies(l) {
			changes = append(changes, s)
			// More changes cannot open the way again. Asking each time their number doubles keeps the search short.
			if bits.OnesCount(uint(len(changes))) == 1 && !r.survives(path, changes) {
				return r.reason(l)
			}
		}
	}
	if changes != nil && !r.survives(path, changes) {
		return r.reason(l)
	}
	if isSetByServer(path) {
		return tristate.Answer{}
	}
	if gap := r.spend(len(r.effects.unseen)); gap != nil {
		return tristate.Maybe(*gap)
	}
	return tristate.Any(r.effects.unseen, func(w *valueflow.Write) tristate.Answer {
		if path != field.Whole && !w.Stores(path) || !ofKind(w) || r.leavesSetting(l, w.At, w) {
			return tristate.Answer{}
		}
		if complete := payload.Of(w).Complete; !complete.IsYes() {
			return complete
		}
		return r.reason(l) // it sends an object of its own making
	}).Or(tristate.Any(r.effects.unsure, func(w *valueflow.Write) tristate.Answer {
		if !slices.ContainsFunc(payload.Of(w).Dropped, func(e payload.Edit) bool { return e.Field.Overlaps(path) }) || !ofKind(w) {
			return tristate.Answer{}
		}
		return tristate.Maybe(tristate.Gap{At: w.At.Pos(), Cause: tristate.Untraced, What: "whether the kind has a status subresource"})
	}))
}

func (r replay) spend(steps int) *tristate.Gap {
	r.known.steps += steps
	r.effects.steps += steps
	at := r.branch.At()
	return cmp.Or(at.Limit(tristate.ReplaySteps, r.known.steps), at.Limit(tristate.Replays, r.effects.steps))
}

// locate returns the field and the kind, if that is known, of a place that may lie in an API object.
func (r replay) locate(l valueflow.Loc) (path field.Path, kind string, ok bool) {
	if path, ok := provenance.ComputeHistory(r.w).Holds(l); ok {
		return path.Plain(), r.w.Kind, true
	}
	path, kind = inObject(l.Path), cmp.Or(l.Object.Kind, r.kindOfCopy(l.Object))
	fromServer := l.Object.From != nil && provenance.FromServer(l.Object.From)
	isFilled := slices.ContainsFunc(l.Object.Stores(), func(s *valueflow.Store) bool { return s.How == valueflow.Fill })
	return path, kind, kind != "" || fromServer || isFilled || slices.Contains(tops, path.First())
}

// kindOfCopy returns the kind of a copy of an object that the test reads, which tells that of an object from an untyped store.
func (r replay) kindOfCopy(o *valueflow.Object) string {
	for _, l := range r.evidence.Reads {
		if slices.ContainsFunc(l.Object.Source, func(source valueflow.Loc) bool { return source.Object == o }) && l.Object.Kind != "" {
			return l.Object.Kind
		}
	}
	return ""
}

// mayWrite reports whether a write may be of the object that a place lies in. One of unknown kind is of a child,
// and not of the object that the pass is about, unless it is seen to be.
func mayWrite(w *valueflow.Write, l valueflow.Loc, kind string) bool {
	if _, holds := provenance.ComputeHistory(w).Holds(l); holds || w.Kind != "" || kind == "" {
		return holds || catalog.MayBeSame(w.Kind, kind)
	}
	first := firstRead(w.Graph())
	return first == nil || first.Effect.Kind != kind
}

// isMovedByServer reports whether the write changes a field without sending it: the version, the generation, or the
// status that the object's own controller gives it in answer.
func (r replay) isMovedByServer(path field.Path, kind string) bool {
	if kind != r.w.Kind {
		return kind == "" && (path.Under(field.ManagedFields) || path.Under(field.ResourceVersion))
	}
	setsSpec := r.w.Endpoint != catalog.Status
	answered := path.Under(field.Status) && catalog.BuiltIn(kind)
	return path.Under(field.ResourceVersion) || path.Under(field.ManagedFields) || setsSpec && (path.Under(field.Generation) || answered)
}

// isSetByServer reports whether no write of an object can change a field.
func isSetByServer(path field.Path) bool {
	return slices.ContainsFunc([]field.Path{field.TypeMeta, field.Name, field.Namespace, field.UID, field.CreationTimestamp, field.DeletionTimestamp}, path.Under)
}

func (r replay) reason(l valueflow.Loc) tristate.Answer {
	for _, v := range r.evidence.Compares {
		if slices.Contains(v.Args[0].Places(), l) || slices.Contains(v.Args[1].Places(), l) {
			return tristate.True(v.At.Pos(), "this comparison of "+inObject(l.Path).String()+" decides whether it is sent")
		}
	}
	return tristate.True(r.branch.At().Pos(), "this branch on "+inObject(l.Path).String()+" decides whether it is sent")
}

// isCreated answers whether the pass creates or deletes an object of a kind that the branch has looked for.
func (r replay) isCreated(read *valueflow.Call) tristate.Answer {
	// A test of the fields of an object of unknown kind is not about whether it exists.
	readsFields := slices.ContainsFunc(r.evidence.Reads, func(l valueflow.Loc) bool { return slices.Contains(tops, inObject(l.Path).First()) })
	for _, w := range r.effects.existing {
		ofKind := w.Kind == read.Effect.Kind || !readsFields && catalog.MayBeSame(w.Kind, read.Effect.Kind)
		if ofKind && r.changesExistence(w) {
			return tristate.True(w.At.Pos(), "this write changes what the read before the branch finds")
		}
	}
	return tristate.Answer{}
}

// isAnsweredAnew answers whether the pass changes what a call that is not followed will say. It may, if it goes on to
// make a call to the same party that is no mere question: No, or Unknown.
func (r replay) isAnsweredAnew(asked *valueflow.Call) tristate.Answer {
	for _, c := range r.effects.asks[party(asked)] {
		mayAct := c.At.Pos() != asked.At.Pos() && (c.Callee == nil || !catalog.IsQuestion(c.Callee.Name))
		if mayAct && valueflow.Reaches(asked.At, c.At) && r.inPass(c.At) {
			return tristate.Maybe(asked.Gap())
		}
	}
	return tristate.Answer{}
}

// seemsToAct answers whether a call that is not followed does something, and says whether it had to. It is only ever a guess.
func seemsToAct(c *valueflow.Call) tristate.Answer {
	if catalog.Actions.Has(c.At.Name()) {
		return tristate.Guess(c.At.Pos(), "by its name, this call may tell whether it has changed anything")
	}
	return tristate.Answer{}
}
