package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Evidence is what a branch bases its decision on, through data and through the branches that set flags.
type Evidence struct {
	Reads      []valueflow.Loc
	Looks      []Look // the reads, and how much of each place they see
	Compares   []*valueflow.Value
	Fetches    []*valueflow.Call // the reads of the API
	Asks       []*valueflow.Call // the helpers that tell whether something has changed
	Unfollowed []*valueflow.Call // the calls that were not followed
	ByFlag     bool              // it rests on which way other branches have gone

	Changed tristate.Answer // it rests on a helper's word on whether something changed
	Memory  tristate.Answer // on what the pass itself remembers for the next
	Unseen  tristate.Answer // on something whose source is not known: No or Unknown

	grounded bool // it rests on something other than constants
	known    map[Look]bool
}

var evidence valueflow.Memo[*valueflow.Value, *Evidence]

// EvidenceFor returns what a branch looks at.
func EvidenceFor(c valueflow.Cond) *Evidence { return EvidenceOf(c.Value(), c.At()) }

// EvidenceOf returns what a branch at a point would look at, if it tested a value.
func EvidenceOf(v *valueflow.Value, branch valueflow.Point) *Evidence {
	return evidence.Get(branch.F.Graph, v, func(v *valueflow.Value) *Evidence { return gather(v, branch) })
}

func gather(v *valueflow.Value, branch valueflow.Point) *Evidence {
	e, tests := &Evidence{known: map[Look]bool{}}, map[*valueflow.Value]bool{}
	s := &search{limit: tristate.BranchSteps, at: branch, visitsChoices: true}
	add := func(v *valueflow.Value) {
		if !tests[v] {
			tests[v] = true
			s.push(Step{Value: v, Whole: true, at: v.At, now: v.At})
		}
	}
	s.visit = func(step *Step) bool {
		// What decided the contents of something that is compared does not decide the branch.
		step.compared = step.Prev != nil && (step.Prev.compared || step.Prev.Value != nil && step.Prev.Value.Is == valueflow.Compared)
		if step.Via.IsValid() && !step.compared && isFlag(step) {
			for _, c := range choosers(step.Via, step.Prev.reader()) {
				e.ByFlag = true
				add(c.Value())
			}
		}
		// Whether a lookup finds an entry under a computed key depends on that key, and on the one that is looked up.
		if readKey, storedKey := step.GetEntryKeys(); readKey != nil && storedKey.Is != valueflow.Constant && !step.compared {
			add(readKey)
			add(storedKey)
		}
		return e.note(step, branch)
	}
	add(v)
	missed := s.run()
	e.known = nil
	e.Unseen = e.Unseen.Or(missed)
	// A branch that seems to rest on nothing rests on something that was lost sight of.
	if !e.grounded {
		e.Unseen = e.Unseen.Or(tristate.Maybe(valueflow.Unknown.Gap(branch)))
	}
	return e
}

// Look is one way in which a branch reads a place.
type Look struct {
	valueflow.Loc
	Entry  string // the constant key of the map entry, or type of the condition, that it asks for
	Glance bool   // only the length, or being nil, matters
}

func (e *Evidence) read(s *Step, locs ...valueflow.Loc) {
	for _, l := range locs {
		if look := (Look{l, entryAsked(s), s.shallow}); !e.known[look] {
			e.known[look] = true
			e.Reads, e.Looks = append(e.Reads, l), append(e.Looks, look)
		}
	}
}

// entryAsked returns the constant key by which a lookup or a library's search comes to a step, or "".
func entryAsked(s *Step) string {
	for step := range s.Trail {
		v := step.Value
		switch {
		case v == nil:
		case v.Key != nil:
			key, _ := v.Key.Const()
			return key
		case v.Call.Names(catalog.ConditionSearches) && len(v.Call.Args) > 1:
			key, _ := v.Call.Args[1].Const()
			return key
		}
		if step.Store != nil {
			break // what is stored there may come from any entry
		}
	}
	return ""
}

// ask notes the result or the work of something that was not followed.
func (e *Evidence) ask(v *valueflow.Value, branch valueflow.Point) {
	switch gap := v.Gap(branch); {
	case gap.Cause != tristate.NotFollowed:
		e.Unseen = e.Unseen.Or(tristate.Maybe(gap))
	case v.Call.Names(catalog.Keepers):
		e.Memory = e.Memory.Or(tristate.True(v.At.Pos(), "this call reads what the program remembers between passes"))
	case !slices.Contains(e.Unfollowed, v.Call):
		e.Unfollowed = append(e.Unfollowed, v.Call)
	}
}

// choosers lists the branches that decide whether a flag is set at one point, but not whether it is read at another.
func choosers(set, read valueflow.Point) []valueflow.Cond {
	top := valueflow.Common(set, read)
	conds := set.GetDirectConditions(top)
	for i := 0; i < len(conds) && read.IsValid() && set.Limit(tristate.Branches, i) == nil; i++ {
		c := conds[i]
		g, at := c.F.Fn.Graph(), read.In(c.F)
		for _, e := range g.GetSuccessDependences(c.Block) {
			outer := valueflow.Cond{F: c.F, Edge: e}
			holdsBoth := at.IsValid() && !g.Reaches(c.F.Fn.Target(outer.Other().Edge), at.Instr().Block)
			if !holdsBoth && !c.F.IsFolded(e) && !slices.Contains(conds, outer) {
				conds = append(conds, outer)
			}
		}
	}
	return conds
}

func (s *Step) reader() valueflow.Point {
	if s.Value != nil {
		return s.Value.At
	}
	return s.at
}

// isFlag reports whether the choice of a value tells as much as the value does.
func isFlag(s *Step) bool {
	v := s.Value
	if v == nil {
		return false
	}
	isEntry := s.Store != nil && s.Store.Key != nil
	return isEntry || v.Type.Shape == ir.Bool || slices.Contains([]valueflow.ValueKind{valueflow.Constant, valueflow.Appended, valueflow.Address}, v.Is)
}

// note takes in one step of the search, and reports whether the search is to go on past it.
func (e *Evidence) note(s *Step, branch valueflow.Point) bool {
	v := s.Value
	if v == nil {
		if s.Prev == nil || s.Prev.Value == nil || !isGiven(s.Prev.Value) {
			e.read(s, s.Loc)
		}
		return true
	}
	e.grounded = e.grounded || isOutside(v)
	if !isSetAfresh(v) {
		e.read(s, v.From...)
	}
	switch {
	case v.Is == valueflow.Compared, v.IsEquality():
		e.Compares = append(e.Compares, v)
		if v.IsEquality() && isDigest(v.Args[0]) && isDigest(v.Args[1]) {
			e.Unseen = e.Unseen.Or(tristate.Maybe(tristate.Gap{At: v.At.Pos(), Cause: tristate.Untraced, What: "a digest"}))
		}
	case v.Is == valueflow.Changed:
		e.Asks = append(e.Asks, v.Call)
		e.Changed = e.Changed.Or(tristate.True(v.At.Pos(), "this call tells whether anything has changed"))
	case v.Is == valueflow.Fetched, v.Is == valueflow.Failure && v.Role() == catalog.Read:
		e.Fetches = append(e.Fetches, v.Call)
	case v.Is == valueflow.Opaque && v.Role() == catalog.Unknown:
		e.ask(v, branch)
		// What such a call puts in a variable may come from its other arguments.
		return s.Store == nil || s.Store.Loc.Object.IsNew() && s.Store.Loc.Object.Kind == ""
	case v.Is == valueflow.Failure && v.Role() == catalog.Unknown && v.Call != nil:
		e.ask(v, branch)
	case v.Is == valueflow.Input && v.At.IsValid() && v.At.F.Mode == valueflow.Callback:
		e.Unseen = e.Unseen.Or(tristate.Maybe(v.At.F.Call.Gap()))
	case v.Is == valueflow.Initial && isRemembered(v):
		e.Memory = e.Memory.Or(tristate.True(branch.Pos(), "this branch reads "+v.From[0].Path.String()+", which is remembered between passes"))
	}
	return true
}

// isSetAfresh reports whether a list is read from a place that the pass has emptied, so that nothing of an earlier pass is in it.
func isSetAfresh(v *valueflow.Value) bool {
	return v.Is == valueflow.Loaded && v.Type.Shape == ir.Slice && len(v.Args) > 0 && v.Args[len(v.Args)-1].IsNil()
}

// isGiven reports whether a value was there before the trace began to change things.
func isGiven(v *valueflow.Value) bool { return v.Is == valueflow.Initial || v.Is == valueflow.Input }

// isOutside reports whether a value comes from outside the trace.
func isOutside(v *valueflow.Value) bool {
	switch v.Is {
	case valueflow.Input, valueflow.Initial, valueflow.Opaque, valueflow.Failure, valueflow.Fetched:
		return true
	}
	return len(v.Args) == 0 && (v.Is == valueflow.OrderFree || v.Role() == catalog.Pure)
}

// isRemembered reports whether a value is read from memory that outlives the pass, and that the pass changes.
func isRemembered(v *valueflow.Value) bool {
	l := v.From[0]
	if from := l.Object.From; from == nil || from.Is != valueflow.Input || l.Object.Kind != "" {
		return false
	}
	return slices.ContainsFunc(l.Object.Stores(), func(s *valueflow.Store) bool {
		isEntry := v.Type.Shape == ir.Map && s.Loc.Path.Under(l.Path)
		return isEntry || s.How.IsEdit() && l.Path.Under(s.Loc.Path) && !v.Type.Object
	})
}

// HasCompare reports whether the branch rests on a comparison by a library function.
func (e *Evidence) HasCompare() bool {
	return slices.ContainsFunc(e.Compares, func(v *valueflow.Value) bool { return v.Is == valueflow.Compared })
}

// isDigest reports whether a value is computed by a library, as a hash is.
func isDigest(v *valueflow.Value) bool {
	return slices.ContainsFunc(v.Leaves(), func(l *valueflow.Value) bool {
		return l.Is == valueflow.Derived && l.Call != nil && l.Type.Shape == ir.Scalar
	})
}
