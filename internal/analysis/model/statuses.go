package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// resolveStatusStorage records on each write of a main resource whether it stores the status, as it does if the kind has no
// status subresource. That must hold if markers generate the kind's CRD, none asks for the subresource, and no code writes it.
func (s *survey) resolveStatusStorage() {
	storesStatus := map[string]tristate.Truth{}
	for w := range s.Writes {
		if w.Endpoint == catalog.Status && w.Kind != "" {
			storesStatus[w.Kind] = tristate.No
		}
	}
	for w := range s.WritesAndTests {
		if w.Endpoint != catalog.Main {
			continue
		}
		if _, isKnown := storesStatus[w.Kind]; !isKnown {
			storesStatus[w.Kind] = s.findStatusStorage(w.Kind)
		}
		w.StoresStatus = storesStatus[w.Kind]
	}
}

// findStatusStorage returns whether the main resource of a kind stores its status, by the markers and the imports.
func (s *survey) findStatusStorage(kind string) tristate.Truth {
	hasSubresource, hasMarkers := slices.Contains(s.code.Statuses, kind), slices.Contains(s.code.Roots, kind)
	for _, u := range s.fact.units {
		hasSubresource, hasMarkers = hasSubresource || slices.Contains(u.Statuses, kind), hasMarkers || slices.Contains(u.Roots, kind)
	}
	switch {
	case catalog.StoresStatusWithSpec(kind):
		return tristate.Yes
	case hasSubresource || catalog.BuiltIn(kind):
		return tristate.No
	case hasMarkers:
		return tristate.Yes
	}
	return tristate.Unknown
}
