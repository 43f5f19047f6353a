package driver

import (
	"cmp"
	"go/types"
	"maps"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// kindsIn returns the kinds that a package's code deals with, sorted.
func kindsIn(info *types.Info) []string {
	seen, kinds := map[types.Type]bool{nil: true}, map[string]bool{}
	for _, expr := range info.Types {
		if !seen[expr.Type] {
			seen[expr.Type], kinds[catalog.KindIn(expr.Type)] = true, true
		}
	}
	delete(kinds, "")
	return slices.Sorted(maps.Keys(kinds))
}

// effects holds what tells whether comments and settings have any effect.
type effects struct {
	nearMisses   []report.Problem
	kinds, files []string
	settings     []*config.Settings
}

func (e *effects) add(u *unit) {
	e.kinds = append(e.kinds, u.entry.Kinds...)
	if u.own {
		e.files = append(e.files, u.Files...)
	}
	if u.reported() {
		e.nearMisses = append(e.nearMisses, u.entry.NearMisses...)
		if !slices.Contains(e.settings, u.settings) {
			e.settings = append(e.settings, u.settings)
		}
	}
}

// hints returns what the user meant to have an effect, and has none: comments that are nearly directives and,
// if all was analysed, the kinds and paths in the settings that match nothing.
func (e *effects) hints(complete bool) []report.Problem {
	hints, kinds := e.nearMisses, slices.Compact(slices.Sorted(slices.Values(e.kinds)))
	if complete {
		for _, s := range e.settings {
			for _, remark := range s.Unmatched(kinds, e.files) {
				hints = append(hints, report.Problem{Message: remark})
			}
		}
	}
	slices.SortFunc(hints, func(a, b report.Problem) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message)) })
	return slices.Compact(hints)
}
