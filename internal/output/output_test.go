package output

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"honnef.co/go/tools/sarif"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/directive"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// awkward is a message that quotes source with the special characters of every format.
const awkward = "m[\"<a>&\"] {0} 5%\n::error::\x1b"

func sample(t *testing.T) *Report {
	dir := drivertest.Enter(t, "-- a, b.go --\npackage p\n\té := c.Update(w)\r\n")
	at := source.Pos{File: filepath.Join(dir, "a, b.go"), Line: 2, Col: 8, Len: 11}
	other := source.Pos{File: filepath.Join(dir, "sub", "c.go"), Line: 7, Col: 2}
	return &Report{Dir: dir, Version: "v1", Outcome: &driver.Outcome{
		Packages: 2, Reconcilers: 1, Writes: 3, UnknownKind: 1,
		Skipped:    []model.Problem{{Func: "huge", Pos: other, Reason: "too long"}},
		PassedOver: []string{filepath.Join(dir, "api")},
		Summary: report.Summary{
			Findings: []report.Item{
				{Check: "rawupdate/plain", Level: check.Warning, Fails: true, Pos: at, Message: awkward, Related: []report.Related{{Pos: other, Message: "read here"}},
					Calls: []model.Call{{Pos: other, Func: "Sync", Callee: "save"}, {Pos: at, Func: "save", Callee: "Update"}}},
				{Check: "statuswrite/unguarded", Level: check.Note, Pos: other, Message: "costly"},
				{Check: "rawupdate/plain", Level: check.Warning, Fails: true, Pos: other, Message: "accepted", Baselined: true},
			},
			Errors: []report.Problem{{Message: "no luck in " + other.File}},
			Gaps:   []report.OpenVerdict{{Check: "statuswrite/unguarded", Pos: at, Question: "it is sent", Gap: tristate.Gap{At: other, Cause: tristate.NotFollowed, What: "ready"}}},
			Stale:  []baseline.Key{{Package: "p", Func: "f", Check: "rawupdate/plain"}},
			Unused: []directive.Ignore{{Pos: other, Name: "runaway"}},
		},
	}}
}

func render(t *testing.T, format string, r *Report) string {
	t.Helper()
	var b strings.Builder
	drivertest.Must(t, Formats[format](&b, r))
	if strings.Contains(b.String(), "accepted\"") || strings.Contains(b.String(), ": accepted") {
		t.Errorf("%s shows a finding that is in the baseline", format)
	}
	return b.String()
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestText(t *testing.T) {
	r := sample(t)
	r.Source = true
	equal(t, render(t, "text", r), `a, b.go:2:8: warning: m["<a>&"] {0} 5%�::error::� (rawupdate/plain)
     2 | é := c.Update(w)
       |      ^^^^^^^^^^^
	sub/c.go:7:2: read here
	via Sync (sub/c.go:7) > save (a, b.go:2)
sub/c.go:7:2: note: costly (statuswrite/unguarded)
`)
	r.Findings, r.Colour = r.Findings[1:], true
	equal(t, render(t, "text", r), "\x1b[1msub/c.go:7:2:\x1b[0m \x1b[1;36mnote:\x1b[0m costly \x1b[2m(statuswrite/unguarded)\x1b[0m\n")
}

func TestTextCountsLaterNotes(t *testing.T) {
	r := sample(t)
	failure, note := r.Findings[0], r.Findings[1]
	r.Findings = append(slices.Repeat([]report.Item{note}, maxNotes+2), failure)
	got := render(t, "text", r)
	if strings.Count(got, "costly") != maxNotes || !strings.Contains(got, "warning") || !strings.Contains(got, "and 2 more notes") {
		t.Errorf("got\n%s", got)
	}
}

func TestClosing(t *testing.T) {
	var b strings.Builder
	Closing(&b, sample(t))
	equal(t, filepath.ToSlash(b.String()), `conflictlint: no luck in sub/c.go
conflictlint: sub/c.go:7:2: gave up on huge: too long
conflictlint: sub/c.go:7:2: //conflictlint:ignore runaway silences nothing in these packages
conflictlint: this baseline entry matches nothing, and -prune-baseline drops it: p f rawupdate/plain - -
conflictlint: if this project leaves conflicts to the work queue, put "checks: {rawupdate/plain: note}" in .conflictlint.yaml
conflictlint: 2 packages, 1 reconciler, 3 writes; 2 findings, 1 failing (1 rawupdate/plain, 1 statuswrite/unguarded); `+
		"1 in the baseline; 1 stale baseline entry; 1 write of unknown kind; gave up on 1 function; passed over 1 nested module (api); "+
		"gaps left 1 verdict open (-strict lists them)\n")
}

func TestGitHub(t *testing.T) {
	equal(t, filepath.ToSlash(render(t, "github", sample(t))),
		`::error title=conflictlint::no luck in sub/c.go
::warning file=a%2C b.go,line=2,col=8,title=rawupdate/plain::m["<a>&"] {0} 5%25%0A::error::�%0Asub/c.go:7:2: read here%0Avia Sync (sub/c.go:7) > save (a, b.go:2)
::notice file=sub/c.go,line=7,col=2,title=statuswrite/unguarded::costly
`)
}

func TestJSON(t *testing.T) {
	var got struct{ Findings, Errors []map[string]any }
	drivertest.Must(t, json.Unmarshal([]byte(render(t, "json", sample(t))), &got))
	if len(got.Findings) != 2 || len(got.Errors) != 1 || got.Errors[0]["file"] != nil {
		t.Fatalf("got %v", got)
	}
	f := got.Findings[0]
	equal(t, fmt.Sprintln(f["check"], f["level"], f["file"], f["line"], f["column"], f["message"], f["related"]),
		"rawupdate/plain warning a, b.go 2 8 "+awkward+" [map[column:2 file:sub/c.go line:7 message:read here]]\n")
	equal(t, fmt.Sprint(f["calls"].([]any)[0]), "map[column:2 file:sub/c.go function:Sync line:7 message:Sync calls save]")
	if clean := render(t, "json", &Report{Outcome: new(driver.Outcome)}); !strings.HasPrefix(clean, "{\n  \"findings\": [],\n  \"errors\": [],") {
		t.Errorf("a clean run gives %s", clean)
	}
}

func TestJUnit(t *testing.T) {
	parse := func(r *Report) junitSuite {
		var document struct {
			Suite junitSuite `xml:"testsuite"`
		}
		drivertest.Must(t, xml.Unmarshal([]byte(render(t, "junit", r)), &document))
		return document.Suite
	}
	got := parse(sample(t))
	equal(t, fmt.Sprint(got.Tests, got.Failures, got.Skipped, got.Errors, len(got.Cases)), "3 1 1 1 3")
	equal(t, got.Cases[0].Name, "a, b.go:2:8")
	equal(t, got.Cases[0].Failure.Message, strings.ReplaceAll(awkward, "\x1b", "�"))
	clean := parse(&Report{Outcome: new(driver.Outcome)})
	equal(t, fmt.Sprint(clean.Tests, clean.Failures, clean.Errors), "1 0 0")
}

func TestSARIF(t *testing.T) {
	var log sarif.Log
	drivertest.Must(t, json.Unmarshal([]byte(render(t, "sarif", sample(t))), &log))
	run := log.Runs[0]
	equal(t, fmt.Sprint(len(run.Results), len(run.Tool.Driver.Rules), run.Invocations[0].ExecutionSuccessful), fmt.Sprint(2, len(check.All()), false))
	equal(t, run.Results[0].Message.Text, "m\\[\"<a>&\"\\] {{0}} 5%\n::error::\x1b\n[read here](1)")
	at := run.Results[0].Locations[0].PhysicalLocation
	equal(t, fmt.Sprint(at.ArtifactLocation.URI, at.Region), "a,%20b.go{2 7 0 18}")
	if clean := render(t, "sarif", &Report{Outcome: new(driver.Outcome)}); !strings.Contains(clean, `"results": []`) {
		t.Error("a clean run has no list of results")
	}
}

func TestSARIFCodeFlowsAndGaps(t *testing.T) {
	run := parseSARIF(t, sample(t))
	var steps []string
	for _, step := range run.Results[0].CodeFlows[0].ThreadFlows[0].Locations {
		steps = append(steps, fmt.Sprint(step.NestingLevel, " ", step.Location.PhysicalLocation.ArtifactLocation.URI, " ", step.Location.Message.Text))
	}
	equal(t, strings.Join(steps, "; "), "0 sub/c.go Sync calls save; 1 a,%20b.go save calls Update")
	gap := run.Invocations[0].Notifications[1]
	equal(t, gap.Level+" "+gap.Message.Text, "note a, b.go:2:8: gap: it is not known whether it is sent, since ready is not followed")
}

func TestPolicyHintOnlyWhereItWouldHelp(t *testing.T) {
	cause := report.Cause{Line: source.Pos{File: "a.go", Line: 1, Col: 1}}
	failing := func(name string, level check.Level) report.Item {
		return report.Item{Check: name, Level: level, Fails: true, Pos: cause.Line, Cause: cause}
	}
	for name, c := range map[string]struct {
		findings []report.Item
		want     bool
	}{
		"an entry":        {[]report.Item{failing(check.Policy, check.Warning)}, true},
		"part of another": {[]report.Item{failing(check.Policy, check.Warning), failing("statuswrite/unguarded", check.Warning)}, false},
		"beside a note":   {[]report.Item{failing(check.Policy, check.Warning), failing("statuswrite/unguarded", check.Note)}, true},
		"a note already":  {[]report.Item{failing(check.Policy, check.Note)}, false},
	} {
		var b strings.Builder
		Closing(&b, &Report{Outcome: &driver.Outcome{Summary: report.Summary{Findings: c.findings}}})
		if got := strings.Contains(b.String(), "to the work queue"); got != c.want {
			t.Errorf("%s: the hint is given: %t, want %t", name, got, c.want)
		}
	}
}

func TestTextOrder(t *testing.T) {
	r := sample(t)
	finding := func(name string, level check.Level, file string, line int32) report.Item {
		pos := source.Pos{File: filepath.Join(r.Dir, file), Line: line, Col: 1}
		return report.Item{Check: name, Level: level, Fails: level > check.Note, Pos: pos, Message: "m"}
	}
	r.Findings = []report.Item{
		finding("starvation/early-exit", check.Note, "a.go", 1),
		finding("uncheckederr/swallowed", check.Warning, "y.go", 1),
		finding("uncheckederr/discarded", check.Error, "z.go", 1),
		finding(check.Policy, check.Warning, "c.go", 4),
	}
	for line := range int32(7) {
		r.Findings = append(r.Findings, finding(check.Policy, check.Warning, "b.go", line+1))
	}
	equal(t, render(t, "text", r), `z.go:1:1: error: m (uncheckederr/discarded)
y.go:1:1: warning: m (uncheckederr/swallowed)

b.go:1:1: warning: m (rawupdate/plain)
b.go:2:1: warning: m (rawupdate/plain)
b.go:3:1: warning: m (rawupdate/plain)
b.go:4:1: warning: m (rawupdate/plain)
b.go:5:1: warning: m (rawupdate/plain)
b.go:6:1: warning: Updates outside a retry, at lines 6, 7 (rawupdate/plain)
c.go:4:1: warning: an Update outside a retry (rawupdate/plain)
a.go:1:1: note: m (starvation/early-exit)
`)
}
