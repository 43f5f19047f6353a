package output

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver/gate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

func parseSARIF(t *testing.T, r *Report) sarifRun {
	var log struct{ Runs []sarifRun }
	drivertest.Must(t, json.Unmarshal([]byte(render(t, "sarif", r)), &log))
	return log.Runs[0]
}

func TestHostsGetPathsFromTheRoot(t *testing.T) {
	r := sample(t)
	r.Root, r.Dir = r.Dir, filepath.Join(r.Dir, "sub")
	for format, want := range map[string]string{"github": "file=sub/c.go", "gitlab": `"path": "sub/c.go"`, "sarif": `"uri": "sub/c.go"`, "json": `"file": "c.go"`} {
		if got := render(t, format, r); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", format, want, got)
		}
	}

	r.Root = r.Dir // the first finding is then outside, as a dependency is
	run := parseSARIF(t, r)
	if file := run.Results[0].Locations[0].PhysicalLocation.ArtifactLocation; !strings.HasPrefix(file.URI, "file:///") || file.URIBaseID != "" {
		t.Errorf("a file outside the repository is %+v", file)
	}
	if root := run.Bases[sarifRoot].URI; !strings.HasSuffix(root, "/a%20project/sub/") {
		t.Errorf("the root is %s", root)
	}
}

func TestGitHubPastItsLimits(t *testing.T) {
	r := sample(t)
	r.JobSummary, r.Errors = filepath.Join(t.TempDir(), "summary"), nil
	drivertest.Write(t, r.JobSummary, "earlier\n")
	warning, failure := r.Findings[0], r.Findings[1]
	failure.Level = check.Error
	r.Findings = append(slices.Repeat([]report.Item{warning}, maxAnnotations+1), failure)

	lines := strings.Split(strings.TrimSpace(render(t, "github", r)), "\n")
	equal(t, lines[0], "::error file=sub/c.go,line=7,col=2,title=statuswrite/unguarded::costly")
	equal(t, lines[len(lines)-1], "::notice title=conflictlint::1 error, 11 warnings and 0 notes; GitHub shows 10 of each, and the job summary has all")
	summary := drivertest.Read(t, r.JobSummary)
	if !strings.HasPrefix(summary, "earlier\n") || strings.Count(summary, "<td>m[&#34;&lt;a&gt;&amp;&#34;] {0} 5% ::error::") != maxAnnotations+1 {
		t.Errorf("the summary is\n%s", summary)
	}

	huge := r.jobSummary(slices.Repeat([]annotation{{level: check.Note, lines: []string{strings.Repeat("x", maxSummary/3)}}}, 5))
	if len(huge) > maxSummary || !strings.Contains(huge, "the log has the other 3") {
		t.Errorf("a summary of %d bytes ends in %s", len(huge), huge[len(huge)-100:])
	}
}

func TestGitLab(t *testing.T) {
	var issues []gitlabIssue
	drivertest.Must(t, json.Unmarshal([]byte(render(t, "gitlab", sample(t))), &issues))
	var got []string
	for _, issue := range issues {
		got = append(got, fmt.Sprint(issue.Check, " ", issue.Severity, " ", issue.Location, " ", len(issue.Fingerprint)))
	}
	equal(t, strings.Join(got, "; "), "conflictlint blocker {. {1}} 32; rawupdate/plain major {a, b.go {2}} 32; statuswrite/unguarded info {sub/c.go {7}} 32")
}

func TestFingerprints(t *testing.T) {
	at := func(line int32) report.Item {
		return report.Item{Message: fmt.Sprint(line), Cause: report.Cause{Line: source.Pos{File: "a.go", Line: line}}}
	}
	r := sample(t)
	r.Findings = []report.Item{at(1), at(2)}
	first, second := r.fingerprints()(at(1)), r.fingerprints()(at(2))
	if first == second {
		t.Error("equal findings share a fingerprint")
	}
	r.Findings, r.Base = []report.Item{at(12)}, &gate.Comparison{Old: []report.Item{at(11)}}
	equal(t, r.fingerprints()(at(12)), second)
}

func TestLineHashes(t *testing.T) {
	text := strings.Repeat("if err != nil {\n", 30)
	hashes := hashLines(text)
	equal(t, hashes[1], strings.TrimSuffix(hashes[0], "1")+"2")
	equal(t, fmt.Sprint(hashLines("é\r\n" + strings.ReplaceAll(text, "\n", "\r\n\t"))[1:]), fmt.Sprint(hashes))
	equal(t, hashes[len(hashes)-1], "c129715d7a2bc9a3:1") // what GitHub calls the end of any file
}

func TestSARIFFixesAndDescriptions(t *testing.T) {
	r := sample(t)
	start := strings.Index(drivertest.Read(t, "a, b.go"), "c.Update")
	r.Findings[0].Fix = &report.Fix{Message: "Return it", Edits: []report.Edit{{File: r.Findings[0].Pos.File, Start: start, End: start + 13, New: "x"}}}
	run := parseSARIF(t, r)
	equal(t, fmt.Sprint(run.Results[0].Fixes), "[{{Return it } [{{a,%20b.go 0 %SRCROOT%} [{{2 7 3 1} {x}}]}]}]")
	equal(t, fmt.Sprint(len(run.Results[0].Fingerprints)), "2")
	const githubLimit = 1024
	for _, rule := range run.Tool.Driver.Rules {
		if text := rule.FullDescription.Text; text == "" || len(text) > githubLimit || strings.Contains(text, "```") {
			t.Errorf("%s is described as %q", rule.ID, text)
		}
	}
}
