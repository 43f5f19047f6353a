package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Disorder says why the elements of something come in no fixed order.
type Disorder struct {
	Cause   string          // "map order", for a message
	At      valueflow.Point // where the order arises
	List    *valueflow.Call // if they are the items of a cached List
	Sort    *Sort           // that leaves some of them in that order, or nil
	Assumed bool            // the order is only not known to be fixed
	Encoder *valueflow.Call // that writes the entries of a map in this order, or nil
	Gaps    []tristate.Gap  // why it is unknown whether the order varies
}

// Varies answers whether the order may vary in a way that shows in step.
func (d *Disorder) Varies(step *Step) tristate.Answer {
	varies := tristate.Maybe(d.Gaps...).Not()
	if d.Sort == nil {
		return varies
	}
	return varies.And(tristate.Maybe(d.Sort.gaps...).Not()).And(d.Sort.showsTies(step))
}

type orderSearch map[*valueflow.Value]bool

// Disorder returns what makes this step's own order vary, or nil. It does not look at the step's sources,
// except to learn the order of a loop.
func (s *Step) Disorder() *Disorder {
	if s.Value == nil || s.Part {
		return nil
	}
	search := orderSearch{}
	d := search.ofStore(s.Store)
	if d == nil {
		d = search.own(s.Value)
	}
	if d == nil {
		d = findEncodingOrder(s)
	}
	for step := range s.Trail {
		if d != nil && d.Sort == nil {
			d.Sort = tiedSort(step.places())
		}
	}
	return d
}

// ofLoop returns why the loop visits its items in no fixed order, or nil.
func (seen orderSearch) ofLoop(l valueflow.Loop) *Disorder {
	items := l.Items()
	if items == nil {
		return nil
	}
	if l.Over < 0 || l.F.Fn.TypeOf(l.Over).Shape != ir.Map {
		return seen.of(items)
	}
	if isTiny(items) {
		return nil
	}
	at := valueflow.Point{F: l.F, I: l.F.Fn.Blocks[l.Header].Start}
	for at.Instr().Op != ir.Next && at.Instr().Op != ir.If {
		at.I++
	}
	return &Disorder{Cause: "map order", At: at}
}

// of follows a slice back through variables and appends.
func (seen orderSearch) of(v *valueflow.Value) *Disorder {
	if !v.IsSorted() {
		return seen.beforeSort(v)
	}
	sort := tiedSort(v.Locs)
	if sort == nil {
		return nil
	}
	d := *sort.before
	d.Sort = sort
	return &d
}

func (seen orderSearch) beforeSort(v *valueflow.Value) *Disorder {
	if seen[v] {
		return nil
	}
	if gap := v.At.Limit(tristate.OrderSteps, len(seen)); gap != nil {
		return &Disorder{Cause: "an unknown order", At: v.At, Gaps: []tristate.Gap{*gap}}
	}
	seen[v] = true
	if d := seen.own(v); d != nil {
		return d
	}
	isSequence := v.Type.Shape == ir.Slice || v.Type.Shape == ir.Function
	keepsOrder := v.Is == valueflow.Appended || v.Is == valueflow.Derived && isSequence
	if v.IsChoice() || v.IsCopied() || keepsOrder {
		for _, a := range v.Args {
			follow := seen.of
			if v.IsSorted() { // the sort has been judged
				follow = seen.beforeSort
			}
			if d := follow(a); d != nil && a.Type.Shape != ir.Map {
				return d
			}
		}
	}
	for _, l := range v.Locs {
		for _, s := range l.Object.Stores() {
			if v.Is == valueflow.Address && s.Loc.Path.Under(l.Path+field.Elem) {
				if d := seen.ofStore(s); d != nil {
					return d
				}
				if s.Value.Call.Names(catalog.SliceCopy) && len(s.Value.Args) > 0 {
					return seen.of(s.Value.Args[0])
				}
			}
		}
	}
	return nil
}

func (seen orderSearch) own(v *valueflow.Value) *Disorder {
	switch remote := isRemote(v); {
	case v.Role() == catalog.MapOrder:
		return &Disorder{Cause: "map order", At: v.Call.At}
	case v.Is == valueflow.Fetched && v.Type.Shape == ir.Slice:
		return listOrder(v)
	case v.Is == valueflow.Initial && v.From[0].Path.EndsIn(field.Items):
		return listOrder(v.Args[0])
	case !remote.IsNo():
		return &Disorder{Cause: "the order of a remote service's reply", At: answerIn(v).Call.At, Assumed: true, Gaps: remote.Gaps}
	case (v.Is == valueflow.Appended || v.IsConcatenation()) && v.Args[0].Key != nil:
		return seen.ofGroup(v.Args[0], v.At)
	case v.Is == valueflow.Appended, v.IsConcatenation():
		return seen.ofRounds(v.At, func(within func(valueflow.Point) bool) bool { return carried(v.Args[0], within) })
	}
	return nil
}

func listOrder(v *valueflow.Value) *Disorder {
	if v.Is != valueflow.Fetched || v.Call.Effect.Verb != catalog.List || !v.Call.Effect.Is(catalog.Cached) {
		return nil
	}
	return &Disorder{Cause: "the order of a cached List", At: v.Call.At, List: v.Call}
}

// ofStore looks for a store that fills a slice or feeds a hash round by round.
func (seen orderSearch) ofStore(s *valueflow.Store) *Disorder {
	if s == nil {
		return nil
	}
	in := s.At.Instr()
	byIndex := in.Op == ir.Store && s.Key != nil && s.Key.Is != valueflow.Constant
	indexed := byIndex && s.Loc.Path.Under(field.Elem) && s.Loc.Object.IsNew()
	feeds := s.Value.Role() == catalog.Feed && s.Value.Is == valueflow.Derived && s.Value.Call.Args[0].Type.Shape != ir.Map
	if !indexed && !feeds {
		return nil
	}
	return seen.ofRounds(s.At, func(within func(valueflow.Point) bool) bool {
		// An index that is looked up, not counted, does not depend on the order of the rounds.
		return !within(s.Loc.Object.At) && (!indexed || len(s.Key.From) == 0 && carried(s.Key, within))
	})
}

// ofRounds looks around p for a loop or a set of goroutines with no fixed order, across whose rounds something builds up.
func (seen orderSearch) ofRounds(p valueflow.Point, buildsUp func(within func(valueflow.Point) bool) bool) *Disorder {
	for l := range p.Loops {
		if !buildsUp(l.Holds) {
			return nil
		}
		if f := p.Under(valueflow.Spawned); f != nil && l.Holds(f.Call.At) && appendsToVariable(p) {
			return &Disorder{Cause: "the order in which goroutines finish", At: f.Call.At}
		}
		if d := seen.ofLoop(l); d != nil {
			return d
		}
	}
	return nil
}

// ofGroup looks around p, which adds to the entry of a map, for a loop with no fixed order whose rounds share entries.
func (seen orderSearch) ofGroup(entry *valueflow.Value, p valueflow.Point) *Disorder {
	for l := range p.Loops {
		isKept := func(from valueflow.Loc) bool { return !l.Holds(from.Object.At) && isSetWithin(from, l.Holds) }
		if !slices.ContainsFunc(entry.From, isKept) {
			return nil
		}
		if d := seen.ofLoop(l); d != nil {
			if isDistinct := tellsRoundsApart(entry.Key, l); !isDistinct.IsYes() {
				d.Gaps = slices.Concat(d.Gaps, isDistinct.Gaps)
				return d
			}
		}
	}
	return nil
}

// tellsRoundsApart answers whether a key may be another one in each round of a loop: it is made from the key
// of a map's entry, from the name of an item, or from something that is not known.
func tellsRoundsApart(key *valueflow.Value, l valueflow.Loop) tristate.Answer {
	tells := false
	missed := Sources(key, key.At, func(s *Step) bool {
		v := s.Value
		if v == nil || !l.Holds(v.At) {
			return v == nil
		}
		isName := slices.ContainsFunc(v.From, func(from valueflow.Loc) bool {
			return from.Path.EndsIn(field.Name.Last()) || from.Path.EndsIn(field.UID)
		})
		tells = tells || isName || v.At.Instr().Op == ir.Next && v.Is == valueflow.OrderFree || v.Is == valueflow.Opaque
		return !tells && v.Is != valueflow.Initial
	})
	return tristate.Bool(tells).Or(missed)
}

// carried reports whether a list, a string or an index is what earlier rounds have built up.
func carried(v *valueflow.Value, within func(valueflow.Point) bool) bool {
	var work valueflow.Queue
	work.Add(v)
	for w := range work.All {
		switch {
		case w.IsPhi() && within(w.At) &&
			slices.ContainsFunc(w.Via, func(p valueflow.Point) bool { return p.IsValid() && !within(p) }):
			return true
		case len(w.From) > 0:
			// An entry of a map or of a list may be another one in each round.
			if l := w.From[0]; !l.Path.Has(field.Elem) && !within(l.Object.At) && within(w.At) && isSetWithin(l, within) {
				return true
			}
		case w.Is == valueflow.Joined:
			work.Add(w.Args...)
		case w.Is == valueflow.Appended || w.Is == valueflow.Binary:
			work.Add(w.Args[0])
		}
	}
	return false
}

func isSetWithin(l valueflow.Loc, within func(valueflow.Point) bool) bool {
	return slices.ContainsFunc(l.Object.Stores(), func(s *valueflow.Store) bool { return l.Path.Under(s.Loc.Path) && within(s.At) })
}

// answerIn returns the value that v is, or is a part of.
func answerIn(v *valueflow.Value) *valueflow.Value {
	if v.Is == valueflow.Initial {
		return v.Args[0]
	}
	return v
}

// isRemote answers whether v may be a list that is decoded from an HTTP response, or is what another service's client answers to a listing.
func isRemote(v *valueflow.Value) tristate.Answer {
	answer := answerIn(v)
	if v.Type.Shape != ir.Slice || answer.Is != valueflow.Opaque || answer.Call == nil || answer.Call.Callee == nil {
		return tristate.Answer{}
	}
	if call := answer.Call; answer.Role() == catalog.Unknown {
		takesContext := slices.ContainsFunc(call.Args, func(a *valueflow.Value) bool { return catalog.Context.Has(a.Type.Name) })
		return tristate.Bool(takesContext && catalog.RemoteListings.Has(call.Callee.Name) && !catalog.IsClientLibrary(call.Callee.Pkg) && v.Type.Kind == "")
	}
	if answer.Role() != catalog.Decode {
		return tristate.Answer{}
	}
	is := false
	missed := Sources(answer.Args[0], answer.At, func(s *Step) bool {
		is = is || s.Value != nil && s.Value.Call.Names(catalog.HTTPRequests)
		return !is
	})
	return tristate.Bool(is).Or(missed)
}

// isTiny reports whether a map made in this pass is seen to get one entry at most, or has entries taken out, as
// when it holds only what is left to add.
func isTiny(m *valueflow.Value) bool {
	return !slices.ContainsFunc(m.Locs, func(l valueflow.Loc) bool {
		if !l.Object.IsNew() || l.Path != "" {
			return true
		}
		entries := 0
		for _, s := range l.Object.Stores() {
			switch {
			case s.How == valueflow.Merge && s.Key != nil:
				return false
			case s.Loc.Path == field.Elem && s.How == valueflow.Literal:
				entries++
			case s.Loc.Path == field.Elem || s.How == valueflow.Escape:
				entries += 2
			}
		}
		return entries > 1
	})
}

// appendsToVariable reports whether p appends to a variable of a function. A field may be each goroutine's own.
func appendsToVariable(p valueflow.Point) bool {
	if p.Instr().Op != ir.Append {
		return false
	}
	list := p.F.Value(p.Instr().Args[0])
	return list != nil && len(list.From) == 1 && list.From[0].Path == ""
}
