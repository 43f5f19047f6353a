package report

import (
	"fmt"
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/directive"
)

// ignore marks the faults that a directive silences, and records those directives. A directive at the very place
// of one fault silences only that. Any other works at each place of a finding: its evidence, and the calls to it.
func (j *judge) ignore(faults []*fault) {
	idle := slices.Concat(j.directives.Own, j.directives.Imported)
	for _, places := range []func(*Claim) []source.Pos{(*Claim).ownPlaces, (*Claim).otherPlaces} {
		idle = slices.DeleteFunc(idle, func(d directive.Ignore) (used bool) {
			for _, f := range faults {
				if d.Names(f.lead().check) && slices.ContainsFunc(f.claims, func(c *Claim) bool { return slices.ContainsFunc(places(c), d.Scope.Contains) }) {
					f.ignored, used = true, true
					f.settle(fmt.Sprintf("the directive on line %d of %s silences it", d.Pos.Line, filepath.Base(d.Pos.File)))
				}
			}
			if used {
				j.result.Used = append(j.result.Used, d)
			}
			return used
		})
	}
}

// ownPlaces returns where the finding stands, its site, and the calls from there to the write.
func (c *Claim) ownPlaces() []source.Pos { return append([]source.Pos{c.pos, c.anchor}, c.via...) }

func (c *Claim) otherPlaces() (places []source.Pos) {
	for _, r := range c.evidence() {
		places = append(places, r.Pos)
	}
	for _, call := range c.chain() {
		places = append(places, call.Pos)
	}
	return places
}

// nolinted returns a place of a fault at which golangci-lint would drop it.
func (j *judge) nolinted(f *fault) (source.Pos, bool) {
	for _, c := range f.claims {
		if pos, ok := j.nolintedAt(c.pos, c.anchor); ok {
			return pos, true
		}
	}
	return source.Pos{}, false
}

func (j *judge) nolintedAt(places ...source.Pos) (source.Pos, bool) {
	for _, pos := range places {
		if slices.ContainsFunc(j.directives.Nolint, func(s directive.Scope) bool { return s.Contains(pos) }) {
			return pos, true
		}
	}
	return source.Pos{}, false
}

// applyBaseline lets each entry accept one finding.
func (j *judge) applyBaseline() {
	entries := j.Settings.Baseline.Of(j.result.Package)
	left := map[baseline.Key]int{}
	for _, k := range entries {
		left[k]++
	}
	accept := func(it *Item, key baseline.Key) {
		if left[key] > 0 {
			left[key]--
			it.Baselined = true
		}
	}
	// Test files come last, so that the other findings fare the same with and without them.
	for _, tests := range []bool{false, true} {
		for i := range j.result.Findings {
			if it := &j.result.Findings[i]; source.IsTestFile(it.Pos.File) == tests {
				accept(it, it.Key)
			}
		}
	}
	for i := range j.result.Findings {
		for _, key := range j.result.Findings[i].Aliases {
			accept(&j.result.Findings[i], key)
		}
	}
	for _, k := range entries {
		isOurs := strings.HasPrefix(k.Check, j.result.Analyzer+"/")
		if left[k] > 0 && isOurs && slices.ContainsFunc(j.Files, func(f *ast.File) bool { return j.runsInFile(k.Check, f) }) {
			left[k]--
			j.result.Stale = append(j.result.Stale, k)
		}
	}
	j.followRenames()
}

// followRenames lets each stale entry accept a finding that it stands for under a new name.
func (j *judge) followRenames() {
	var unaccepted []baseline.Key
	for _, it := range j.result.Findings {
		if !it.Baselined {
			unaccepted = append(unaccepted, it.Key)
		}
	}
	followed := j.Settings.Baseline.Follow(j.result.Stale, unaccepted, &names{pass: j.Pass.Pass})
	j.result.Stale = slices.DeleteFunc(j.result.Stale, func(old baseline.Key) bool {
		i := slices.IndexFunc(j.result.Findings, func(it Item) bool { return !it.Baselined && it.Key == followed[old] })
		if i >= 0 {
			j.result.Findings[i].Baselined, j.result.Findings[i].Formerly = true, old
		}
		return i >= 0
	})
}
