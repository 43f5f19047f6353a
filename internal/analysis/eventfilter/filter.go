// Package eventfilter says which updates of an object get through a watch's predicates and handlers.
package eventfilter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Filter lists the ways in which an update gets through. With none, no update does. It is plain data, for facts.
type Filter []Way

// Way is a set of conditions that together let an update through.
type Way struct {
	Tests  []Test // sorted
	Gated  bool   // it also asks about the state of the new object, or of the program
	Unread bool   // it also asks something that was not understood
}

// Test is a comparison of one field between the old object and the new.
type Test struct {
	Field   field.Path // plain
	Differs bool       // the outcome that is needed
	Partly  bool       // only some of the field is compared, or something made from it
}

var (
	always = Filter{{}}
	gated  = Filter{{Gated: true}}
	unread = Filter{{Unread: true}}
)

// Change is what one write alters. The resourceVersion always changes with it.
type Change []field.Path

// Passes answers whether the event of a change gets through.
//
// A filter that never compares the old object with the new stops no loop, so its gates count as open. Where it does
// compare, a way that rests on gates alone is an exception, for an object that is being deleted or asks for a pass.
func (f Filter) Passes(change Change) (passes tristate.Truth) {
	compares := f.compares()
	for _, way := range f {
		is, noticed := tristate.Yes, false
		for _, t := range way.Tests {
			is = min(is, t.holds(change))
			noticed = noticed || t.Differs && !t.isOfEveryChange()
		}
		if way.Unread || way.Gated && compares && !noticed {
			is = min(is, tristate.Unknown)
		}
		passes = max(passes, is)
	}
	return passes
}

// PassesAll reports whether the event of every change gets through.
func (f Filter) PassesAll() bool {
	needsMore := func(t Test) bool { return !t.Differs || !t.isOfEveryChange() }
	open := slices.DeleteFunc(slices.Clone(f), func(w Way) bool { return w.Gated && f.compares() || slices.ContainsFunc(w.Tests, needsMore) })
	return open.Passes(nil) == tristate.Yes
}

func (f Filter) compares() bool {
	return slices.ContainsFunc(f, func(w Way) bool {
		return w.Unread || slices.ContainsFunc(w.Tests, func(t Test) bool { return !t.isOfEveryChange() })
	})
}

func (t Test) isOfEveryChange() bool { return !t.Partly && field.ResourceVersion.Under(t.Field) }

func (t Test) holds(change Change) tristate.Truth {
	touched := field.ResourceVersion.Under(t.Field) || slices.ContainsFunc(change, t.Field.Overlaps)
	switch {
	case touched && t.Partly:
		return tristate.Unknown
	case touched == t.Differs:
		return tristate.Yes
	}
	return tristate.No
}

// Or returns the filter that lets through what either does.
func (f Filter) Or(g Filter) Filter {
	f = slices.Clone(f)
	for _, way := range g {
		f = f.with(way)
	}
	return f
}

// And returns the filter that lets through what both do.
func (f Filter) And(g Filter) (both Filter) {
	for _, a := range f {
		for _, b := range g {
			tests := slices.Concat(a.Tests, b.Tests)
			slices.SortFunc(tests, compareTests)
			if way := (Way{slices.Compact(tests), a.Gated || b.Gated, a.Unread || b.Unread}); way.isPossible() {
				both = both.with(way)
			}
		}
	}
	return both
}

// with adds a way, and keeps only those that ask for no more than another does.
func (f Filter) with(way Way) Filter {
	if slices.ContainsFunc(f, func(old Way) bool { return old.covers(way) }) {
		return f
	}
	return append(slices.DeleteFunc(f, way.covers), way)
}

func (w Way) covers(other Way) bool {
	// A gate alone may count as shut, so it does not stand for the same gate behind a comparison.
	if w.Gated && (!other.Gated || len(w.Tests) != len(other.Tests)) || w.Unread && !other.Unread {
		return false
	}
	return !slices.ContainsFunc(w.Tests, func(t Test) bool { return !slices.Contains(other.Tests, t) })
}

func (w Way) isPossible() bool {
	return !slices.ContainsFunc(w.Tests, func(t Test) bool {
		return t.Differs && slices.Contains(w.Tests, Test{Field: t.Field})
	})
}

func compareTests(a, b Test) int { return cmp.Compare(a.order(), b.order()) }

func (t Test) order() string {
	marks := map[bool]string{true: " 1", false: " 0"}
	return string(t.Field) + marks[t.Differs] + marks[t.Partly]
}

// String says in words what gets through.
func (f Filter) String() string {
	var changed, others []string
	for _, way := range f {
		var needed, kept []string
		for _, t := range way.Tests {
			switch {
			case t.isOfEveryChange():
			case t.Differs:
				needed = append(needed, t.name())
			default:
				kept = append(kept, t.name())
			}
		}
		switch {
		case needed != nil:
			changed = append(changed, strings.Join(needed, " together with "))
		case way.Unread:
			others = append(others, "whatever passes a test that was not understood")
		case way.Gated:
			others = append(others, "those that pass a test which does not compare old with new")
		case kept != nil:
			others = append(others, "those that do not change "+strings.Join(kept, " or "))
		}
	}
	slices.Sort(changed)
	slices.Sort(others)
	if changed != nil {
		others = slices.Insert(others, 0, "those that change "+strings.Join(slices.Compact(changed), " or "))
	}
	if others == nil {
		return "no update"
	}
	return "only these updates: " + strings.Join(slices.Compact(others), ", and ")
}

func (t Test) name() string {
	if t.Partly {
		return "a part of " + t.Field.String()
	}
	return t.Field.String()
}
