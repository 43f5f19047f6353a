package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Unknown stands for a value of which nothing is known.
var Unknown = &Value{Is: Opaque, Type: scalarType}

// Limit returns the gap that a count makes at p if it is past a limit, and records it in p's trace.
func (p Point) Limit(l *tristate.Limit, count int) *tristate.Gap {
	if l.Check(count, source.Pos{}) == nil {
		return nil
	}
	gap := l.Check(count, p.Pos())
	if p.IsValid() {
		p.F.Graph.Limited[*gap] = true
	}
	return gap
}

// hide records a gap behind which there may be a write.
func (t *Graph) hide(gap tristate.Gap) {
	if !slices.Contains(t.Hidden, gap) {
		t.Hidden = append(t.Hidden, gap)
	}
}

// lost stands for a value that a limit has cut off.
func lost(gap *tristate.Gap) *Value { return &Value{Is: Opaque, Type: scalarType, cut: gap} }

// beyond is like lost for a pointer, and refers to memory that holds lost values.
func beyond(gap *tristate.Gap) *Value {
	v := lost(gap)
	v.Locs = []Loc{{Object: &Object{From: v}}}
	return v
}

// isLost reports whether v only stands for something that is not known, and has no memory.
func (v *Value) isLost() bool { return v == Unknown || v.cut != nil && v.Locs == nil }

// IsCut reports whether v stands for values that a limit has cut off.
func (v *Value) IsCut() bool { return v.cut != nil }

// FindCut answers whether one of values may stand for others that a limit has cut off: No, or Unknown.
func FindCut(values []*Value, at Point) tristate.Answer {
	if i := slices.IndexFunc(values, (*Value).IsCut); i >= 0 {
		return tristate.Maybe(values[i].Gap(at))
	}
	return tristate.Answer{}
}

// limitBehind returns the limit that has cut off v or the memory that it was read from, or nil.
func (v *Value) limitBehind() *tristate.Gap {
	if v.Is == Initial {
		return v.Args[0].cut
	}
	return v.cut
}

// Gap says why the content of an Opaque value is not known. The point is that of the question.
func (v *Value) Gap(asked Point) tristate.Gap {
	switch {
	case v.cut != nil:
		return *v.cut
	case v.Call != nil:
		return v.Call.Gap()
	}
	return tristate.Gap{At: asked.Pos(), Cause: tristate.Untraced, What: "a value"}
}

// Gap says why the call was not followed.
func (c *Call) Gap() tristate.Gap {
	if c.cut != nil {
		return *c.cut
	}
	return tristate.Gap{At: c.At.Pos(), Cause: tristate.NotFollowed, What: c.At.Name()}
}
