package resourceversion

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// oldSharedStatus returns the earlier read whose whole status an attempt copies, if the code shows that the status
// has another writer: the pass works out its own fields from one that it never sets.
func (a attempt) oldSharedStatus(c provenance.Change) (*valueflow.Value, tristate.Answer) {
	h := provenance.ComputeValueHistory(c.Value, c.At)
	if !a.Stores(field.Status) || !h.IsComplete() || h.Built || len(h.Origins) != 1 || !a.isOld(h.Origins[0]) {
		return nil, tristate.Answer{}
	}
	var foreign tristate.Answer
	for _, own := range h.Changes {
		missed := provenance.Sources(own.Value, own.At, func(s *provenance.Step) bool {
			read := s.Loc
			if v := s.Value; v != nil && v.Is == valueflow.Initial {
				read = v.From[0]
			} else if v != nil {
				return !foreign.IsYes()
			}
			path, inStatus := h.Holds(read)
			if part := path.Plain().First(); inStatus && part != field.Whole && !a.everSets(field.Status+part) {
				foreign = tristate.True(own.At.Pos(), "this is worked out from "+(field.Status+part).String()+", which only someone else sets")
			}
			return !foreign.IsYes()
		})
		if foreign = foreign.Or(missed); foreign.IsYes() {
			return h.Origins[0], foreign
		}
	}
	return nil, foreign
}

// everSets reports whether the trace sets a field, or something in it, on any object of the written kind.
func (a attempt) everSets(path field.Path) bool {
	return slices.ContainsFunc(a.Graph().Stores, func(s *valueflow.Store) bool {
		return s.How.IsEdit() && s.Loc.Object.Kind == a.Kind && s.Loc.Path.Plain().Under(path)
	})
}
