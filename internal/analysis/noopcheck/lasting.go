package noopcheck

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// lastingDifference looks for a difference that leads to the write, and that the write does not remove.
// One that the server makes comes first.
func (c comparison) lastingDifference() (f Fault, lasts tristate.Answer) {
	for _, p := range c.pairs() {
		finders := []finder{p.reshaped, p.emptied}
		if c.w.IsSentAsIs() && p.ignored == nil {
			finders = append(finders, p.findInChanges)
		}
		for _, find := range finders {
			f, is := find()
			if is.IsNo() || p.ignores(f.Field) || !c.leadsToWrite() || !c.suffices() || FindDefaultingMismatches(c.w).Items != nil {
				continue
			}
			if lasts = lasts.Or(is.And(p.isRecognised)); lasts.IsYes() {
				f.At = c.At
				return f, lasts
			}
		}
	}
	return f, lasts
}

// finder answers whether a comparison has one kind of defect. The Fault is valid if the answer is Yes.
type finder func() (Fault, tristate.Answer)

// findInChanges looks for a difference that the changes to the written object must leave. That takes all of them.
func (p pair) findInChanges() (f Fault, is tristate.Answer) {
	for _, find := range []finder{p.undone, p.neverSet, p.onlyAdded, p.selfMade} {
		var has tristate.Answer
		f, has = find()
		if is = is.Or(has); is.IsYes() {
			break
		}
	}
	return f, is.And(provenance.ComputeHistory(p.w).Unseen().Not())
}

// undone looks for a compared field that is given its live value after the comparison.
func (p pair) undone() (f Fault, is tristate.Answer) {
	changes := provenance.ComputeHistory(p.w).Changes
	for i, reset := range changes {
		path := reset.Path.Plain()
		rest, compared := p.part().locate(string(path))
		if !compared || reset.How != valueflow.Assign || !p.At.Before(reset.At) || !p.isLiveValue(reset.Value, path) {
			continue
		}
		setAgain := slices.ContainsFunc(changes[:i], func(later provenance.Change) bool { return later.Overlaps(path) })
		if !setAgain && valueflow.Dominates(reset.At, p.w.At) && !p.isSavedApart(path) {
			if is = is.Or(p.varies(rest)); is.IsYes() {
				return Fault{Is: Undone, Field: path, Made: reset.At}, is
			}
		}
	}
	return f, is
}

// isLiveValue reports whether v is what the live side holds in a field.
func (p pair) isLiveValue(v *valueflow.Value, path field.Path) bool {
	if v = v.Only(); v == nil || v.Is != valueflow.Initial && v.Is != valueflow.Snapshot {
		return false
	}
	from, ok := p.q.FieldOf(v)
	held := sideOf(v, v.At)
	return ok && from == path && held.isLive() && slices.Equal(held.history().Origins, p.live.history().Origins)
}

// varies answers whether a field of the desired side may be made from the spec or the data of another object.
func (p pair) varies(rest field.Path) tristate.Answer {
	varies := false
	isSetting := func(l valueflow.Loc) bool {
		isOther := l.Object.Kind != "" && l.Object.Kind != p.kind
		return isOther && (l.Path.Has(field.Spec) || l.Path.Has(catalog.DataField))
	}
	visit := func(s *provenance.Step) bool {
		varies = varies || s.Value != nil && slices.ContainsFunc(s.Value.Places(), isSetting)
		return !varies && (s.Value == nil || s.Value.Is != valueflow.Opaque)
	}
	var missed tristate.Answer
	if rest == "" {
		missed = provenance.Sources(p.desired.Value, p.desired.at, visit)
	} else {
		missed = provenance.Contents(p.desired.Locs, rest, p.desired.at, visit)
	}
	return tristate.Bool(varies).Or(missed)
}

// neverSet looks for a field in which the desired object is compared with the live one, and that the write leaves as it was read.
func (p pair) neverSet() (f Fault, is tristate.Answer) {
	sent := provenance.ComputeHistory(p.w)
	if !sent.Live() || len(sent.Changes) == 0 || !p.w.Stores(p.path) || !p.isOfDesiredObject() && !p.isStamp() {
		return f, is
	}
	isLeft := func(path field.Path) bool {
		isSet := slices.ContainsFunc(sent.Changes, func(c provenance.Change) bool { return c.Overlaps(path) })
		return !isSet && p.w.Stores(path) && !isIdentity(path) && !p.isSavedApart(path)
	}
	if isLeft(p.path) {
		return Fault{Is: NeverSet, Field: p.path}, tristate.Bool(true)
	}
	for _, wish := range p.desired.history().Changes {
		if path := p.path + wish.Path.Plain(); isLeft(path) {
			if is = is.Or(p.varies(wish.Path)); is.IsYes() {
				return Fault{Is: NeverSet, Field: path}, is
			}
		}
	}
	return f, is
}

// isStamp reports whether the pair is of a label or an annotation and the digest that it should hold.
func (p pair) isStamp() bool {
	_, isDigest := encoded(p.desired)
	return isDigest && (p.path == field.Annotations+field.Elem || p.path == field.Labels+field.Elem)
}

// onlyAdded looks for a map that is compared whole, while the write only puts the desired entries in it.
func (p pair) onlyAdded() (f Fault, is tristate.Answer) {
	sent := provenance.ComputeHistory(p.w)
	isWhole := p.Is == valueflow.Compared && !p.Call.Effect.Is(catalog.Subset) && p.live.Type.Shape == ir.Map
	if !isWhole || !sent.Live() || !p.w.Stores(p.path) || !p.isOfDesiredObject() || p.isSavedApart(p.path) {
		return f, is
	}
	var added valueflow.Point
	for _, c := range sent.Changes {
		switch {
		case !c.Overlaps(p.path), payload.IsEmptyMap(c.Value) && !valueflow.Dominates(c.At, p.w.At):
		case c.IsPut() || c.How == valueflow.Merge && c.Key == nil && c.Value.Is != valueflow.OrderFree:
			added = c.At
		default:
			return f, is
		}
	}
	if !added.IsValid() {
		return f, is
	}
	return Fault{Is: OnlyAdded, Field: p.path, Made: added}, p.takesFromLive().Not()
}

// takesFromLive answers whether the desired side may be made from the live one.
func (p pair) takesFromLive() tristate.Answer {
	var takes tristate.Answer
	missed := provenance.Sources(p.desired.Value, p.desired.at, func(s *provenance.Step) bool {
		switch v := s.Value; {
		case v == nil:
			takes = takes.Or(tristate.Bool(p.isLivePlace(s.Loc)))
		case v.Is == valueflow.Opaque:
			takes = takes.Or(tristate.Maybe(v.Gap(p.At)))
		}
		return !takes.IsYes()
	})
	return takes.Or(missed)
}

func isIdentity(path field.Path) bool {
	return slices.ContainsFunc([]field.Path{field.Name, field.Namespace, field.UID, field.ResourceVersion, field.Generation, field.TypeMeta}, path.Under)
}

// isOfDesiredObject reports whether the desired side is the same field of an object of the kind that the code has built.
func (p pair) isOfDesiredObject() bool {
	return slices.ContainsFunc(p.desired.Places(), func(l valueflow.Loc) bool {
		return l.Object.Kind == p.kind && l.Path.Plain() == p.path && provenance.ComputeObjectHistory(l, p.At).FromScratch()
	})
}

// isSavedApart reports whether another write that can follow the comparison may bring a field up to date.
func (p pair) isSavedApart(path field.Path) bool {
	return slices.ContainsFunc(p.w.Graph().WritesAfter(p.At), func(o *valueflow.Write) bool {
		if o == p.w || o.Kind != p.w.Kind || o.Verb == catalog.Create || !o.Stores(path) || !valueflow.Reaches(p.At, o.At) {
			return false
		}
		h := provenance.ComputeHistory(o)
		return !o.IsRaw() || !h.IsComplete() || h.Built || slices.ContainsFunc(h.Changes, func(c provenance.Change) bool { return c.Overlaps(path) })
	})
}

// selfMade looks for a field that records a hash of something around itself, or the object's own resourceVersion.
func (p pair) selfMade() (f Fault, is tristate.Answer) {
	sent := provenance.ComputeHistory(p.w)
	covered, ok := encoded(p.desired)
	if !ok {
		covered = p.desired
	}
	path, ours := p.q.FieldOf(covered.Value)
	movesWithWrite := field.ResourceVersion.Under(path) || ok && p.path.Under(path)
	if !ours || !movesWithWrite || !p.live.Type.Text || p.path.Under(field.ResourceVersion) {
		return f, is
	}
	h := covered.history()
	isWrittenObject := len(h.Origins) == 1 && slices.Equal(h.Origins, sent.Origins) && !h.IsItem()
	if !isWrittenObject || len(h.Changes) > 0 {
		return f, is
	}
	for _, change := range sent.Changes {
		if change.Overlaps(p.path) && p.w.Stores(change.Path) {
			return Fault{Is: SelfMade, Field: path, Made: change.At}, h.Unseen().Not()
		}
	}
	return f, is
}
