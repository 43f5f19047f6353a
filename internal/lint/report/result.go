package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/directive"
)

// Result is what one analyzer has to say about one package.
type Result struct {
	Analyzer string
	Package  string
	Findings []Item // of every level, baselined ones included, by position
	Silenced []Item // findings that an ignore directive silences
	Gaps     []OpenVerdict
	Verdicts []Verdict // only if there is a focus
	Nolinted []Item    // findings that only a //nolint comment silences; golangci-lint must see them
	Errors   []Problem // bad settings or directives, and panics; all analyzers repeat those that they share

	Delegated   []Route      // to defects that other packages report
	UpdateCalls []UpdateCall // see ApplyCallerRetries

	Checked []directive.Ignore // the package's directives whose checks all ran on their file
	Used    []directive.Ignore // the directives, of any package, that silenced a finding
	Stale   []baseline.Key     // the package's baseline entries that matched nothing, though their check ran

	Named []config.Name // the helpers that the settings name
	Seen  []string      // those among them that the package declares or uses
}

// Item is a finding after settings, directives and the baseline have been applied.
type Item struct {
	Check     string
	Level     check.Level
	Pos       source.Pos
	Message   string
	Kind      string
	Cause     Cause
	Writes    []source.Pos // those of which its analyzer reports one finding; see Claim.Sole
	Witness   []string     // conditions on inputs under which all its evidence executes
	Related   []Related
	Calls     []model.Call // from the start of the trace to the fault
	Routes    []Route      // from each entry point, with each kind
	Also      []Also       // set by Shown
	Fix       *Fix
	Key       baseline.Key   // its entry in a baseline
	Formerly  baseline.Key   // the entry that accepts it under a name or a check that has changed, if any
	Aliases   []baseline.Key // those of its other sites, which accept it too
	Baselined bool           // the baseline accepts it, so it is not to be shown
	Fails     bool           // its level fails the run, unless it is baselined
	WholePass source.Pos     // the function whose run it takes for a whole pass, if it rests on that
	Overruled bool           // an importer refutes it, as a controller does if that function is only its phase. Only a baseline lists it

	StaleCache *StaleCache // if set, ApplyReadYourWrites may overrule the finding too
	Updater    source.Pos  // the function that sends the Update; if valid, ApplyCallerRetries may overrule the finding too
}

// Fix is a set of edits to be applied together.
type Fix struct {
	Message string
	Edits   []Edit
}

// Edit replaces the bytes of a file from Start up to End.
type Edit struct {
	File       string
	Start, End int
	New        string
}

// Problem is a reason why the findings cannot be trusted to be complete. It fails every driver.
type Problem struct {
	Pos     source.Pos // invalid for a problem with the settings, whose Message names its own place
	Message string
}

// Summary is the outcome of a run.
type Summary struct {
	Findings []Item // each once, by position; baselined ones included. See Shown
	Gaps     []OpenVerdict
	Errors   []Problem
	Stale    []baseline.Key // baseline entries that no longer match a finding

	Delegated []Route // see AttachDelegatedRoutes

	// Unused lists the ignore directives that silence nothing, and Unmatched the helpers in the settings
	// that no package declares or uses. Both hold for the analysed packages only: with a narrow pattern,
	// the caller that needs a directive may be out of sight. Neither should fail the run.
	Unused    []directive.Ignore
	Unmatched []config.Name
}

// Merge combines the results of all analyzers on the packages of a run. A package may appear more than
// once, with and without its tests. The order of the results does not matter.
func Merge(results []*Result) *Summary {
	s := new(Summary)
	var silenced []Item
	used, seen := map[directive.Ignore]bool{}, map[string]bool{}
	stale := map[[2]string][]baseline.Key{}
	for _, r := range results {
		s.Findings = append(s.Findings, r.Findings...)
		silenced = append(append(silenced, r.Silenced...), r.Nolinted...)
		s.Gaps = append(s.Gaps, r.Gaps...)
		s.Delegated = append(s.Delegated, r.Delegated...)
		s.Errors = append(s.Errors, r.Errors...)
		s.Unused = append(s.Unused, r.Checked...)
		s.Unmatched = append(s.Unmatched, r.Named...)
		for _, d := range r.Used {
			used[d] = true
		}
		for _, name := range r.Seen {
			seen[name] = true
		}
		// Of a package's variants, the one with its tests matches the most entries.
		unit := [2]string{r.Package, r.Analyzer}
		if old, ok := stale[unit]; !ok || len(r.Stale) < len(old) {
			stale[unit] = r.Stale
		}
	}
	for _, keys := range stale {
		s.Stale = append(s.Stale, keys...)
	}
	slices.SortFunc(s.Stale, func(a, b baseline.Key) int { return strings.Compare(a.String(), b.String()) })

	slices.SortFunc(s.Findings, compareItems)
	s.Findings = slices.CompactFunc(s.Findings, func(a, b Item) bool { return samePlace(a.Pos, b.Pos) && a.Check == b.Check && a.Cause == b.Cause })
	s.acceptCovered(silenced)
	s.Gaps = deduplicateVerdicts(s.Gaps)
	for _, v := range s.Gaps {
		if v.Strict {
			s.Errors = append(s.Errors, v.Problem())
		}
	}
	s.Errors = unique(s.Errors, func(a, b Problem) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message)) })
	s.Unused = unique(slices.DeleteFunc(s.Unused, func(d directive.Ignore) bool { return used[d] }),
		func(a, b directive.Ignore) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Name, b.Name)) })
	s.Unmatched = unique(slices.DeleteFunc(s.Unmatched, func(n config.Name) bool { return seen[n.Name] }),
		func(a, b config.Name) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Place, b.Place)) })
	return s
}

func compareItems(a, b Item) int {
	return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Col, b.Pos.Col),
		cmp.Compare(a.Check, b.Check), a.Cause.Line.Compare(b.Cause.Line), cmp.Compare(a.Cause.Kind, b.Cause.Kind),
		cmp.Compare(a.Cause.Path, b.Cause.Path), cmp.Compare(b.Level, a.Level), cmp.Compare(a.Message, b.Message))
}

func samePlace(p, q source.Pos) bool { return p.File == q.File && p.Line == q.Line && p.Col == q.Col }

func unique[T comparable](list []T, compare func(a, b T) int) []T {
	slices.SortFunc(list, compare)
	return slices.Compact(list)
}

// Diagnostics returns what a driver that knows only findings is to show: the entries, and a note for each gap that is no error.
func (s *Summary) Diagnostics() []Item {
	items := Shown(s.Findings)
	for _, v := range s.Gaps {
		if !v.Strict {
			items = append(items, v.Note())
		}
	}
	return items
}
