package config

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// Helpers tells the engine what it cannot see in the source. A function is named
// "Name", "import/path.Name" or "import/path.Type.Name".
type Helpers struct {
	StatusSyncs []string // functions that write a status, whatever their bodies show
	Writes      []string // functions that send an Update
	Retries     []string // functions that call their function argument again after a conflict
	Guards      []string // functions whose result tells whether a write is needed
	LiveReaders []string // fields and variables, named like functions, whose client bypasses the cache
}

// Settings are what applies to one package. They are shared, and must not be changed.
type Settings struct {
	Helpers     Helpers
	SharedKinds []string // kinds that have writers in other repositories: "Kind" or "import/path.Kind"

	Audit []Option

	Strict bool // a verdict that a gap has decided is an error

	File         string             // the settings file, or empty
	BaselineFile string             // or empty
	Baseline     *baseline.Baseline // nil if there is none
	Named        []Name             // the helpers that the user named, so that misspelt ones can be found

	// Err says what is wrong with the settings file or the baseline. The other fields then hold defaults.
	Err error

	failOn  check.Level // zero for the default
	rules   []rule      // later ones win
	enable  []string
	disable []string
	hash    string

	selectors selectors
}

// Name is a helper, a kind or a path, and the place that gives it.
type Name struct {
	Name  string
	Place string // "file:line"
}

// Values beyond check's levels.
const (
	never    = check.Error + 1 // for fail-on
	ownLevel = check.Error + 2 // for a check: the level that it gives each finding
)

// Hash identifies the settings and the baseline, for cache keys.
func (s *Settings) Hash() string { return s.hash }

// Fails reports whether a finding at the given level fails the run.
func (s *Settings) Fails(level check.Level) bool {
	if s.failOn == 0 {
		return level >= check.Warning
	}
	return level >= s.failOn
}

// Site is what rules select findings by.
type Site struct {
	File string // absolute
	Kind string // "import/path.Kind", or empty
	Test bool
}

// Level returns the level of a finding that its check gave the level own.
func (s *Settings) Level(name string, own check.Level, at Site) check.Level {
	on, off := specificity(s.enable, name), specificity(s.disable, name)
	if off > 0 && off >= on || len(s.enable) > 0 && on == 0 {
		return check.Off
	}
	level := ownLevel
	for _, r := range s.rules {
		set, ok := r.level(name)
		if !ok || !r.matches(at) {
			continue
		}
		if r.exclude {
			return check.Off
		}
		if set == check.Off && on > 0 && !r.conditional() {
			continue // -enable overrides "off" for the whole project, but not for a path or a kind
		}
		level = set
	}
	if level == ownLevel {
		return own
	}
	return level
}

// Runs reports whether a check is switched on in a file, whatever the kind.
func (s *Settings) Runs(name string, file string, test bool) bool {
	on := func(kind string) bool {
		return s.Level(name, check.Note, Site{File: file, Kind: kind, Test: test}) != check.Off
	}
	return on("") && !slices.ContainsFunc(s.rules, func(r rule) bool {
		return slices.ContainsFunc(r.kinds, func(kind string) bool { return !on(kind) })
	})
}

// Excludes reports whether the key exclude takes in a file or a folder.
func (s *Settings) Excludes(path string) bool {
	return slices.ContainsFunc(s.rules, func(r rule) bool { return r.exclude && r.covers(path) })
}

// specificity says how closely a list names a check: 2 by name, 1 by its analyzer, 0 not at all.
func specificity(names []string, name string) int {
	analyzer, _, _ := strings.Cut(name, "/")
	switch {
	case slices.Contains(names, name):
		return 2
	case slices.Contains(names, analyzer):
		return 1
	}
	return 0
}

// A rule sets levels for the findings that meet all of its conditions.
type rule struct {
	dir     string // which paths are relative to
	paths   []string
	kinds   []string
	tests   *bool
	levels  map[string]check.Level // by check, analyzer or "all"
	exclude bool                   // nothing switches the checks on again
}

func (r rule) conditional() bool { return r.paths != nil || r.kinds != nil || r.tests != nil }

func (r rule) level(name string) (check.Level, bool) {
	analyzer, _, _ := strings.Cut(name, "/")
	for _, key := range [...]string{name, analyzer, "all"} {
		if level, ok := r.levels[key]; ok {
			return level, true
		}
	}
	return 0, false
}

func (r rule) matches(at Site) bool {
	if r.tests != nil && *r.tests != at.Test {
		return false
	}
	if r.kinds != nil && !namesKind(r.kinds, at.Kind) {
		return false
	}
	return r.paths == nil || r.covers(at.File)
}

// covers reports whether one of the rule's patterns matches the file or a folder above it.
func (r rule) covers(file string) bool {
	rel, err := filepath.Rel(r.dir, file)
	if err != nil {
		return false // on another volume
	}
	for p := filepath.ToSlash(rel); path.Base(p) != ".."; p = path.Dir(p) {
		if slices.ContainsFunc(r.paths, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, p) }) {
			return true
		}
		if p == "." {
			break
		}
	}
	return false
}

// IsShared reports whether the settings say that a kind has writers in other repositories.
func (s *Settings) IsShared(kind string) bool { return namesKind(s.SharedKinds, kind) }

func namesKind(names []string, kind string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return kindname.Matches(name, kind) })
}
