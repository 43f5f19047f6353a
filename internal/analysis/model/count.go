package model

import (
	"maps"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// count fills in the statistics, and returns the kinds whose status the package writes.
func (s *survey) count() []string {
	known, named, statuses := map[source.Pos]bool{}, map[source.Pos]bool{}, map[string]bool{}
	for w := range s.Writes {
		if w.Endpoint == catalog.Status && w.Kind != "" {
			statuses[w.Kind] = true
		}
		switch pos := w.At.Pos(); {
		case w.Implicit:
		case s.Owns(w.At.F):
			known[pos] = known[pos] || w.Kinds != nil
		case !named[pos] && w.Kinds != nil:
			named[pos] = true
		}
	}
	s.Stats.Writes, s.Stats.KindGiven = len(known), slices.SortedFunc(maps.Keys(named), source.Pos.Compare)
	maps.DeleteFunc(known, func(_ source.Pos, is bool) bool { return is })
	s.Stats.UnknownKind = slices.SortedFunc(maps.Keys(known), source.Pos.Compare)
	return slices.Sorted(maps.Keys(statuses))
}

// joinKinds returns the kinds of a write that is seen in two contexts: none, if one of them leaves the kind unknown.
func joinKinds(a, b []string) []string {
	if a == nil || b == nil {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
