// Package provenance says where a value, an object or the input of a branch comes from.
package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Step is a value or a place that a search for sources has come to.
type Step struct {
	Prev  *Step
	Value *valueflow.Value // nil if the step is to the contents of Loc
	Loc   valueflow.Loc
	Store *valueflow.Store // through which the value got to the step before
	Via   valueflow.Point  // where that happens, if it is conditional
	Path  field.Path       // where in the object that was asked about it ends up
	Whole bool             // it ends up at Path as it is, not as an input to something else
	Part  bool             // only a part of it is used

	at, now  valueflow.Point // when its own fields are read, and when what they refer to is
	compared bool            // it goes into a comparison
	shallow  bool            // only its length or its being nil matters
	dead     []field.Path    // parts of it that are overwritten on the way
}

// Trail yields the step and those that led to it.
func (s *Step) Trail(yield func(*Step) bool) {
	for s != nil && yield(s) {
		s = s.Prev
	}
}

// ReadAt returns when the step's value or place is read.
func (s *Step) ReadAt() valueflow.Point { return s.reader() }

// readsText reports whether the step's value goes into a string, as an error does when it is put in a message.
func (s *Step) readsText() bool {
	for step := range s.Trail {
		if v := step.Value; v != nil && v.Type.Text && v.Is == valueflow.Derived {
			return true
		}
	}
	return false
}

// Entry returns the store by which the step's value gets into the object that was asked about.
func (s *Step) Entry() (at valueflow.Point) {
	for step := range s.Trail {
		if step.Store != nil {
			at = step.Store.At
		}
	}
	return at
}

// GetEntryKeys returns, if the step is from a read of a map's entry to a value that was put in that map, the keys of both.
// Otherwise both are nil.
func (s *Step) GetEntryKeys() (readKey, storedKey *valueflow.Value) {
	if s.Prev == nil || s.Prev.Value == nil || !s.Via.IsValid() || s.Via.Instr().Op != ir.Put {
		return nil, nil
	}
	if readKey, storedKey = s.Prev.Value.GetEntryKey(), s.Via.F.Value(s.Via.Instr().Args[2]); readKey == nil || storedKey == nil {
		return nil, nil
	}
	return readKey, storedKey
}

// Sources visits what v derives from at a point, the nearest first, and goes on past a step if visit says so.
// It answers whether there are sources that it did not come to: No, or Unknown.
func Sources(v *valueflow.Value, at valueflow.Point, visit func(*Step) bool) tristate.Answer {
	s := &search{visit: visit, limit: tristate.SourceSteps, at: at}
	s.push(Step{Value: v, Whole: true, at: at, now: at})
	return s.run()
}

// SourcesOfChange is like Sources for the value that a change puts in an object.
func SourcesOfChange(c Change, at valueflow.Point, visit func(*Step) bool) tristate.Answer {
	s := &search{visit: visit, limit: tristate.SourceSteps, at: at}
	s.push(Step{Value: c.Value, Store: c.Store, Via: c.At, Path: c.Path, Whole: true, at: at, now: at})
	return s.run()
}

// Contents is like Sources for what a path below some places holds.
func Contents(locs []valueflow.Loc, path field.Path, at valueflow.Point, visit func(*Step) bool) tristate.Answer {
	s := &search{visit: visit, limit: tristate.SourceSteps, at: at}
	for _, l := range valueflow.Locate(locs, path, at) {
		s.push(Step{Loc: l, Path: path, Whole: true, at: at, now: at})
	}
	return s.run()
}

func (s *search) value(step *Step) {
	v := step.Value
	if step.shallow && step.Store != nil && step.Store.Key != nil {
		if step.Store.IsPut() { // an entry counts by its key, whatever it holds
			s.next(step, func(n *Step) { n.Value, n.Whole, n.dead, n.shallow = step.Store.Key, false, nil, false })
		}
		return
	}
	switch v.Is {
	case valueflow.Constant, valueflow.Function:
	case valueflow.Failure:
		if step.Prev != nil && step.Prev.readsText() && catalog.MakesError(v.Role()) {
			for _, a := range v.Args {
				s.next(step, func(n *Step) { n.Value, n.Whole, n.at, n.now, n.dead = a, false, v.At, v.At, nil })
			}
		}
	case valueflow.Loaded, valueflow.Joined:
		for i, a := range v.Args {
			s.next(step, func(n *Step) { n.Value, n.Via = a, v.Via[i] })
		}
	case valueflow.Snapshot:
		for _, l := range v.Locs {
			s.next(step, func(n *Step) { n.Loc, n.at = l, v.At })
		}
	case valueflow.Initial:
		if o := v.From[0].Object; !v.Type.Refers() || o.Source == nil {
			s.next(step, func(n *Step) {
				isAllDecoded := v.Args[0].Role() == catalog.Decode && v.From[0].Path == field.Whole
				n.Value, n.Part, n.Whole, n.dead = v.Args[0], n.Part || o.Source == nil && !isAllDecoded, n.Whole && o.Source != nil, nil
			})
		}
		s.pointees(step, v.Locs)
	case valueflow.Appended:
		s.next(step, func(n *Step) { n.Value = v.Args[0] })
		s.next(step, func(n *Step) { n.Value = v.Args[1] })
		s.pointees(step, v.Locs[:1])
	case valueflow.Packed:
		for _, a := range v.Args {
			if step.shallow {
				break
			}
			s.next(step, func(n *Step) { n.Value, n.Path = a, n.extend(field.Star+field.Elem) })
		}
	default:
		finds := step.shallow && v.Role() == catalog.Element
		shallow := v.Is == valueflow.Binary && v.Args[1].IsNil() || v.Call.Names(catalog.Length) || finds
		for i, a := range v.Args {
			shallow := shallow || i == 0 && asksForKeys(v)
			s.next(step, func(n *Step) { n.Value, n.Whole, n.at, n.now, n.dead, n.shallow = a, false, v.At, v.At, nil, shallow })
		}
		if !step.Part {
			s.pointees(step, v.Locs)
		}
	}
}

// asksForKeys reports whether a value is a key of a map, or tells whether the map has one.
func asksForKeys(v *valueflow.Value) bool {
	return v.Is == valueflow.OrderFree && v.Call == nil && v.At.IsValid() && (v.Key != nil || v.At.Instr().Op == ir.Next)
}

func (s *Step) extend(path field.Path) field.Path {
	if !s.Whole || s.at.Limit(tristate.PathLength, len(s.Path)) != nil {
		return s.Path
	}
	return s.Path + path
}

func (s *search) pointees(step *Step, locs []valueflow.Loc) {
	if step.shallow && step.Value.Type.Shape != ir.Map {
		return
	}
	for _, l := range locs {
		s.next(step, func(n *Step) {
			n.Loc, n.at, n.Path, n.dead = l, step.now, n.extend(field.Star), inside(n.dead, field.Star)
		})
	}
}

// inside rewrites paths as seen from prefix.
func inside(paths []field.Path, prefix field.Path) []field.Path {
	var out []field.Path
	for _, p := range paths {
		if rest, ok := p.Below(prefix); ok {
			out = append(out, rest)
		}
	}
	return out
}

func (s *search) place(step *Step) {
	l, dead := step.Loc, slices.Clip(step.dead)
	if !step.now.IsValid() {
		return
	}
	count := 0
	for st := range l.Around(step.now) {
		count++
		if s.passes(tristate.Stores, count) {
			break
		}
		rest, below := st.Loc.Path.Below(l.Path)
		inner, above := st.Covers(l.Path)
		at := step.at
		if below && rest.Has(field.Star) {
			at = step.now // a struct's copy still shares what its fields refer to
		}
		bringsValue := (below || above) && st.How != valueflow.Reorder && st.How != valueflow.Version
		overwritten := below && slices.ContainsFunc(dead, rest.Under)
		if !bringsValue || overwritten || !valueflow.Reaches(st.At, at) {
			continue
		}
		s.next(step, func(n *Step) {
			n.Value, n.Store, n.Via, n.dead = st.Value, st, st.At, dead
			switch {
			case st.IsDeep():
				isAllDecoded := st.Value.Role() == catalog.Decode && below
				n.Part, n.Whole = n.Part || !isAllDecoded, false
			case below:
				n.Path, n.dead = n.extend(rest), inside(dead, rest)
			default:
				n.Value = st.Value.Part(inner)
			}
		})
		if st.Replaces(at) {
			if above {
				return
			}
			dead = append(slices.Clip(dead), rest)
		}
	}
	switch o := l.Object; {
	case o.Source != nil:
		for _, src := range valueflow.Locate(o.Source, l.Path, o.At) {
			s.next(step, func(n *Step) {
				if n.Loc, n.at, n.dead = src, o.At, dead; o.Deep {
					n.now = o.At
				}
			})
		}
	case o.From != nil && o.From.Is == valueflow.Packed:
		for _, a := range o.From.Args {
			s.next(step, func(n *Step) { n.Value = a.Part(l.Path.After(field.Elem)) })
		}
	case o.From != nil:
		s.next(step, func(n *Step) {
			n.Value, n.Part, n.Whole = o.From, n.Part || l.Path != "" || o.From.Type.Shape == ir.Pointer && o.From.Is != valueflow.Derived, false
		})
	}
}
