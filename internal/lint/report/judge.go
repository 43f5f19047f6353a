package report

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/directive"
)

// judge decides what becomes of one analyzer's findings in one package.
type judge struct {
	*Pass
	result     *Result
	directives *directive.Set
	generated  map[string]bool // by file name; see isGenerated
}

// appliesToTests reports whether a check looks at test code.
func appliesToTests(name string) bool {
	return name == "rawupdate/flaky-test" || name == "rawupdate/stale-retry"
}

func (j *judge) findings() {
	var proved, open []*Claim
	for _, c := range j.levelled() {
		if c.gaps != nil || c.unproved != nil {
			open = append(open, c)
		}
		if c.gaps == nil {
			proved = append(proved, c)
		}
	}
	faults := byCause(displace(proved))
	j.ignore(faults)
	for _, f := range faults {
		it := j.item(f)
		nolinted, isNolinted := j.nolinted(f)
		switch {
		case f.ignored:
			j.result.Silenced = append(j.result.Silenced, it)
		case isNolinted:
			f.settle("a nolint comment silences it")
			it.Pos = nolinted
			j.result.Nolinted = append(j.result.Nolinted, it)
		default:
			it.Fix, it.Routes = j.fix(f.lead()), j.collectRoutes(f)
			j.result.Findings = append(j.result.Findings, it)
		}
	}
	slices.SortFunc(j.result.Findings, compareItems)
	j.applyBaseline()
	j.gaps(open, proved)
}

func (j *judge) item(f *fault) Item {
	c := f.lead()
	it := Item{
		Check: c.check, Level: c.level, Pos: c.pos, Message: c.message, Kind: c.Kind, Cause: c.cause, Witness: c.witness,
		Related: f.evidence(), Calls: c.chain(), Fails: j.Settings.Fails(c.level), Key: j.key(c), WholePass: f.pass(),
		StaleCache: j.markStaleCache(f), Updater: c.getUpdater(),
	}
	for _, other := range f.claims {
		if other.sole.IsValid() && !slices.Contains(it.Writes, other.sole) {
			it.Writes = append(it.Writes, other.sole)
		}
		// An entry with no kind was written when the kind was not known.
		key, kindless := j.key(other), j.key(other)
		kindless.Kind = ""
		for _, key := range []baseline.Key{key, kindless} {
			if key != it.Key && !slices.Contains(it.Aliases, key) {
				it.Aliases = append(it.Aliases, key)
			}
		}
	}
	return it
}

func (j *judge) key(c *Claim) baseline.Key {
	return baseline.Key{Package: j.result.Package, Func: c.fn, Check: c.check, Kind: c.Kind, Subject: c.Subject}
}

// levelled returns the claims that are switched on, with their final levels.
func (j *judge) levelled() []*Claim {
	var kept []*Claim
	for _, c := range j.made {
		if j.files.File(c.anchor.File) == nil {
			j.result.Errors = append(j.result.Errors, Problem{Message: fmt.Sprintf(
				"internal error: %s placed a finding at %s, outside package %s: %s", c.check, c.anchor, j.result.Package, c.message)})
			continue
		}
		isTest := j.Model.TestCode.Contains(c.anchor)
		if isTest && !appliesToTests(c.check) || j.isGenerated(c.anchor.File) {
			c.outcome = "the check leaves tests and generated code alone"
			continue
		}
		// A rule about either file applies: that of the site, or that of the line to change.
		at := func(pos source.Pos) check.Level {
			return j.Settings.Level(c.check, c.level, config.Site{File: pos.File, Kind: c.Kind, Test: isTest})
		}
		if site, line := at(c.anchor), at(c.pos); site == check.Off || line == c.level {
			c.setLevel(site)
		} else {
			c.setLevel(line)
		}
		if c.level != check.Off {
			kept = append(kept, c)
		}
	}
	return kept
}

func (c *Claim) setLevel(level check.Level) {
	switch {
	case level == check.Off:
		c.outcome = "the settings switch the check off here"
	case level != c.level:
		c.record(Lowers, "the settings give the check a level of their own here", tristate.Bool(true))
	}
	c.level = level
}

// isGenerated reports whether a program wrote one of the package's files.
func (j *judge) isGenerated(name string) bool {
	isGenerated, isKnown := j.generated[name]
	if !isKnown {
		isGenerated = source.Generated(j.Fset, j.files.File(name))
		j.generated[name] = isGenerated
	}
	return isGenerated
}

// fix returns the edits by file and offset, or nil if one of them is not in a file that the user wrote.
func (j *judge) fix(c *Claim) *Fix {
	if c.Fix == nil || c.importedAt.IsValid() {
		return nil
	}
	suggested := c.Fix()
	if suggested == nil {
		return nil
	}
	fix := &Fix{Message: suggested.Message}
	for _, e := range suggested.TextEdits {
		tf := j.Fset.File(e.Pos)
		if tf == nil {
			return nil
		}
		// cgo's output is indexed under its source's name, so it is not found here.
		if j.files.File(tf.Name()) == nil || j.isGenerated(tf.Name()) {
			return nil
		}
		fix.Edits = append(fix.Edits, Edit{tf.Name(), tf.Offset(e.Pos), tf.Offset(max(e.Pos, e.End)), string(e.NewText)})
	}
	return fix
}

// runsAt reports whether the settings let the named check report at pos.
func (j *judge) runsAt(name string, pos source.Pos) bool {
	return j.Settings.Runs(name, pos.File, j.Model.TestCode.Contains(pos))
}

// runsInFile is like runsAt for any declaration of f.
func (j *judge) runsInFile(name string, f *ast.File) bool {
	file := source.Name(j.Fset, f)
	return j.runsAt(name, source.Pos{File: file}) || j.Model.TestCode[file] != nil && j.Settings.Runs(name, file, true)
}

// audit records what is needed to find directives and helper names that are wrong or do nothing.
func (j *judge) audit() {
	for _, m := range j.directives.Malformed {
		j.result.Errors = append(j.result.Errors, Problem(m))
	}
	for _, d := range j.directives.Own {
		named := slices.DeleteFunc(check.Of(j.result.Analyzer), func(c check.Check) bool { return !d.Names(c.Name) })
		isOff := func(c check.Check) bool {
			return !j.runsAt(c.Name, d.Pos) || slices.ContainsFunc(j.Model.TestCode[d.Pos.File], func(e source.Extent) bool {
				return d.Scope.Contains(e.Start) && !j.runsAt(c.Name, e.Start)
			})
		}
		if len(named) > 0 && j.files.File(d.Pos.File) != nil && !j.isGenerated(d.Pos.File) && !slices.ContainsFunc(named, isOff) {
			j.result.Checked = append(j.result.Checked, d)
		}
	}
	j.auditHelpers()
}
