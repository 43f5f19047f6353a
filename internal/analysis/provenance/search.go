package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// search is a breadth-first walk over steps, each of which it takes once.
type search struct {
	visit func(*Step) bool
	limit *tristate.Limit
	at    valueflow.Point // of the question
	gaps  []tristate.Gap

	queue  []*Step
	spare  []Step // room for steps; they never move, since each points to the one before
	values map[*valueflow.Value]uint8
	places map[visited]struct{}

	visitsChoices bool // a constant, which a function shares among its uses, is visited for each point that chooses it
}

type visited struct {
	value *valueflow.Value
	loc   valueflow.Loc
	seq   int32
	part  bool
}

// push queues a step, unless its like has been queued before.
func (s *search) push(step Step) {
	*s.draft() = step
	s.keep()
}

// next queues a step that inherits all that it does not change.
func (s *search) next(prev *Step, change func(*Step)) {
	if s.passes(s.limit, len(s.queue)) {
		return
	}
	step := s.draft()
	*step = Step{Prev: prev, Path: prev.Path, Whole: prev.Whole, Part: prev.Part, at: prev.at, now: prev.now, dead: prev.dead, shallow: prev.shallow}
	change(step)
	s.keep()
}

// draft returns the room for the next step.
func (s *search) draft() *Step {
	if len(s.spare) == 0 {
		s.spare = make([]Step, min(4+len(s.queue)/2, 128))
	}
	return &s.spare[0]
}

// keep queues the draft if it is new.
func (s *search) keep() {
	if step := &s.spare[0]; s.mark(step) {
		s.queue, s.spare = append(s.queue, step), s.spare[1:]
	}
}

// mark notes a step as seen, and reports whether it is new.
func (s *search) mark(step *Step) bool {
	if s.values == nil {
		s.values, s.places = map[*valueflow.Value]uint8{}, map[visited]struct{}{}
	}
	key := visited{step.Value, step.Loc, 0, step.Part}
	switch {
	case step.Value == nil:
		key.seq = step.at.Seq()
	case step.Store != nil:
		key.loc, key.seq = step.Store.Loc, step.Store.At.Seq()
	case s.visitsChoices && step.Value.Is == valueflow.Constant && step.Via.IsValid():
		key.seq = step.Via.Seq()
	default: // most steps, for which a pointer makes a far cheaper key
		seen, bit := s.values[step.Value], uint8(1)
		if step.Part {
			bit = 2
		}
		if seen&bit != 0 {
			return false
		}
		s.values[step.Value] = seen | bit
		return true
	}
	before := len(s.places)
	s.places[key] = struct{}{}
	return len(s.places) > before
}

// passes reports whether a count is past a limit, and keeps the gap.
func (s *search) passes(limit *tristate.Limit, count int) bool {
	gap := s.at.Limit(limit, count)
	if gap != nil && !slices.Contains(s.gaps, *gap) {
		s.gaps = append(s.gaps, *gap)
	}
	return gap != nil
}

// run answers whether there is more than it saw.
func (s *search) run() tristate.Answer {
	for i := 0; i < len(s.queue); i++ {
		switch step := s.queue[i]; {
		case s.passes(s.limit, i+1):
			return tristate.Maybe(s.gaps...)
		case !s.visit(step):
		case step.Value == nil:
			s.place(step)
		case step.Value.IsCut():
			s.gaps = append(s.gaps[:min(len(s.gaps), 1)], step.Value.Gap(s.at))
		default:
			s.value(step)
		}
	}
	return tristate.Maybe(s.gaps...)
}
