package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/term"
)

// translateLoad returns the term of a Loaded or Initial value: the latest store that has executed.
func (e *evaluator) translateLoad(v *Value) term.ID {
	if len(v.From) != 1 || !v.At.IsValid() || v.Is == Loaded && (len(v.Args) == 0 || v.From[0].Path.Has(field.Elem)) || isChangedByDefer(v) {
		return e.newUnknown(v)
	}
	l, values, vias := v.From[0], v.Args, v.Via
	if v.Is == Initial {
		values, vias = []*Value{v}, []Point{{}}
	}
	var result term.ID
	count := len(values) - 1 // of the stores that may not execute
	switch s, isModified := e.findModifyingScope(l, v.At); {
	case isModified && !s.contains(vias[count]) && (v.Is != Initial || !s.contains(v.Args[0].At)): // or a read in the scope yields it
		count = slices.IndexFunc(vias, func(via Point) bool { return !s.contains(via) })
		result = e.selectElement(e.getAtom(scopedLoc{s, l}, atomOrigin{at: v.At, value: v}), v)
	case v.Is == Initial:
		result = e.translateInitial(v)
	case vias[count].IsValid() && !isKeyField(l.Path):
		// The graph omits what precedes a store that executes on every successful path. A failure may skip that store.
		before := e.getAtom([2]any{vias[count], l}, atomOrigin{at: vias[count]})
		result = e.Ite(e.buildRelativeCondition(vias[count], v.At), e.getTerm(values[count]), before)
	default:
		result = e.getTerm(values[count])
	}
	for k, via := range slices.Backward(vias[:count]) {
		result = e.applyStore(v, k, l.Object.findStore(via), result)
	}
	if c := v.At.F.Graph.findIndirectEscape(l.Object); c != nil && c.At.Before(v.At) && !l.Object.settled && !isKeyField(l.Path) {
		modified := e.getAtom([2]any{c, l}, atomOrigin{at: c.At, value: v, gap: new(c.Gap()), unresolved: c})
		return e.Ite(e.getChoice([2]any{c, l.Object}, c.At), e.selectElement(modified, v), result)
	}
	return result
}

// isKeyField reports whether a path leads to an object's name or namespace.
func isKeyField(path field.Path) bool { return path.EndsIn(field.Name) || path.EndsIn(field.Namespace) }

// isChangedByDefer reports whether v is a named result that a return reads, and a deferred call may have set. The
// trace runs deferred calls after that load.
func isChangedByDefer(v *Value) bool {
	o := v.From[0].Object
	return o.At.IsValid() && o.At.F == v.At.F && o.At.Instr().Flags&ir.IsResult != 0 && v.At.F.Fn.Last(v.At.Instr().Block, ir.Return) >= 0 &&
		len(o.stores) > 0 && o.stores[len(o.stores)-1].At.In(o.At.F).IsValid() && o.stores[len(o.stores)-1].At.In(o.At.F).Instr().Flags&ir.Deferred != 0
}

// findStore returns a store that the point, which may be invalid, has made into o, or nil.
func (o *Object) findStore(at Point) *Store {
	if index := len(preceding(o.stores, at)); at.IsValid() && index < len(o.stores) && o.stores[index].At == at {
		return o.stores[index]
	}
	return nil
}

type earlierStore struct{ *Store }

// applyStore returns the value of a load after the store of its operand k, given the value before that store.
func (e *evaluator) applyStore(load *Value, k int, s *Store, before term.ID) term.ID {
	if s == nil {
		return e.newUnknown(load)
	}
	if s.How == Escape && isKeyField(load.From[0].Path) {
		return before // an unresolved call is taken not to rename an object
	}
	value, executes := e.getTerm(load.Args[k]), e.buildRelativeCondition(s.At, load.At)
	if !s.IsStrongUpdate || s.How == Merge || s.How == Escape {
		executes = e.And(executes, e.getChoice(s, s.At))
	}
	entry := s.At.hoistFor(load.At)
	if entry == s.At {
		return e.Ite(executes, value, before)
	}
	// The store is in a loop that has ended. Only a constant that no store of the loop overwrites outlasts its iteration.
	isEntered := e.buildRelativeCondition(entry, load.At)
	for j, via := range load.Via {
		if via.IsValid() && via.hoistFor(load.At) == entry && (!e.IsConstant(value) || e.getTerm(load.Args[j]) != value) {
			return e.Ite(isEntered, e.getAtom([2]any{s, load.From[0]}, atomOrigin{at: entry, value: load}), before)
		}
	}
	executedEarlier := e.getChoice(earlierStore{s}, load.At)
	if key := [2]any{earlierStore{s}, executes}; e.atoms[key] == 0 {
		e.atoms[key] = executedEarlier
		for around := range s.At.visitScopes {
			if around.contains(load.At) {
				break
			}
			e.carriedFacts[around] = append(e.carriedFacts[around], func() carriedFact { return carriedFact{executes, executedEarlier} })
		}
	}
	return e.Ite(e.Or(executes, e.And(isEntered, executedEarlier)), value, before)
}

type initialKey struct {
	origin *Value
	Loc
}

// translateInitial returns what a location holds from an input, a read, a copy or an unresolved call.
func (e *evaluator) translateInitial(v *Value) term.ID {
	l, origin := v.From[0], v.Args[0]
	switch isCopied := v.IsCopied() && !l.Object.At.Before(origin.At); {
	case isCopied && !v.Type.Refers() && !l.Path.Has(field.Elem):
		return e.getTerm(origin)
	case isCopied && !l.Path.Has(field.Elem):
		return e.Ite(e.IsNonZero(e.getTerm(origin)), e.NonZero(e.getAtom(l, atomOrigin{at: l.Object.At, value: v})), term.Zero)
	case isCopied:
		return e.selectElement(e.getAtom(l, atomOrigin{at: l.Object.At, value: v}), v)
	case v.Type.Error && l.Object.Name != "" && l.Path == field.Whole && ir.IsSentinelName(l.Object.Name):
		return e.Symbol(l.Object.Name)
	}
	source := atomOrigin{at: origin.At, value: v, isInitial: true}
	if origin.Is == Opaque {
		source.gap, source.unresolved = origin.findGap(), origin.Call
	}
	return e.selectElement(e.getAtom(initialKey{origin, l}, source), v)
}

// selectElement returns the value that v, which is read from one location, takes from an atom for that location. A path
// does not tell the elements of a collection apart, so for those the atom is a function of the element's address.
func (e *evaluator) selectElement(atom term.ID, v *Value) term.ID {
	l := v.Places()[0]
	if !l.Path.Has(field.Elem) {
		return atom
	}
	f, in := v.At.F, v.At.Instr()
	for _, index := range in.Args {
		operand := f.values[index]
		if operand == nil || len(operand.Locs) != 1 || operand.Locs[0].Object != l.Object {
			continue
		}
		rest, isBelow := l.Path.Below(operand.Locs[0].Path)
		switch {
		case isBelow && in.Op == ir.Lookup && !rest.After(field.Elem).Has(field.Elem):
			return e.Apply(atom, e.getTerm(operand), e.getTerm(f.values[in.Args[1]]))
		case isBelow && !rest.Has(field.Elem):
			return e.Apply(atom, e.getTerm(operand.getBaseAddress()))
		}
	}
	return e.newUnknown(v)
}

// getBaseAddress returns the pointer of which v is the address of a field, or else v.
func (v *Value) getBaseAddress() *Value {
	for v.Is == Address && v.At.IsValid() && v.At.Instr().Op == ir.Field && v.At.F.values[v.At.Instr().Args[0]] != nil {
		v = v.At.F.values[v.At.Instr().Args[0]]
	}
	return v
}

func (e *evaluator) translateSnapshot(v *Value) term.ID {
	if len(v.Locs) != 1 || !v.At.IsValid() {
		return e.newUnknown(v)
	}
	l := v.Locs[0]
	return e.Apply(e.selectElement(e.getAtom(l, atomOrigin{at: l.Object.At, value: v}), v), e.buildVersion(v.Locs, v.At, allStores))
}

// buildElements returns a term that is Zero exactly if v is an empty string, slice or map at a point, and is equal for equal
// keys and lengths. For any other type it returns the term of v.
func (e *evaluator) buildElements(v *Value, at Point) term.ID {
	if v.Type.Shape != ir.Slice && v.Type.Shape != ir.Map && (v.Type.Shape != ir.Interface || v.Type != anyType || len(v.Locs) == 0) {
		return e.getTerm(v)
	}
	version := e.buildVersion(v.Locs, at, resizingStores)
	return e.MapBranches(e.getTerm(v), func(reference term.ID) term.ID {
		if reference == term.Zero || e.nonEmpty[reference] {
			return reference
		}
		return e.Apply(e.Symbol(elementsSymbol), version, reference)
	})
}

const elementsSymbol = "elements"

// buildContents returns a term for v and all that it refers to at a point.
func (e *evaluator) buildContents(v *Value, at Point) term.ID {
	if v.Is == Packed {
		list := e.Symbol("arguments")
		for _, element := range v.Args {
			list = e.Apply(list, e.buildContents(element, at))
		}
		return list
	}
	if len(v.Locs) == 0 {
		return e.getTerm(v)
	}
	return e.Apply(e.getTerm(v), e.buildVersion(v.Locs, at, allStores))
}

type storeSelection uint8

const (
	allStores      storeSelection = iota // also those into memory that the locations refer to
	resizingStores                       // those that may add or remove an element
)

// maxVersionStores bounds the search of buildVersion. Past it, the contents are not known to equal any others.
const maxVersionStores = 256

// buildVersion returns a term that is equal at two points only if no selected store changes the locations between them.
func (e *evaluator) buildVersion(locs []Loc, at Point, selection storeSelection) term.ID {
	version := e.Symbol("version")
	if !at.IsValid() {
		return e.newAtom(atomOrigin{})
	}
	var latest *Store
	worklist, storeCount := slices.Clone(locs), 0
	enqueue := func(more []Loc) {
		for _, l := range more {
			if selection == allStores && !slices.Contains(worklist, l) {
				worklist = append(worklist, l)
			}
		}
	}
	for i := 0; i < len(worklist); i++ {
		l := worklist[i]
		if s, isModified := e.findModifyingScope(l, at); isModified {
			version = e.Apply(version, e.getAtom([2]any{s, l.Object}, atomOrigin{at: at}))
		}
		if !l.Object.Deep {
			enqueue(l.Object.Source)
		}
		for s := range l.Around(at) {
			if storeCount++; storeCount+len(worklist) > maxVersionStores {
				return e.newAtom(atomOrigin{at: at})
			}
			if !s.Loc.Path.Overlaps(l.Path) || selection == resizingStores && s.How != Merge && s.How != Escape && !s.IsPut() {
				continue
			}
			if latest == nil || latest.At.Before(s.At) {
				latest = s
			}
			if selection == resizingStores {
				break
			}
			enqueue(s.Value.Locs)
		}
	}
	if latest == nil {
		return version
	}
	return e.Apply(version, e.getAtom(latest.At, atomOrigin{at: latest.At}))
}
