package output

import (
	"io"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

type gitlabIssue struct {
	Description string `json:"description"`
	Check       string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int32 `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

var severities = map[check.Level]string{check.Error: "critical", check.Warning: "major", check.Note: "info"}

// gitlab prints a code quality report. The errors of the run are in it too, so that it does not look clean.
func gitlab(w io.Writer, r *Report) error {
	r = r.fromRoot()
	issues := []gitlabIssue{}
	add := func(issue gitlabIssue, pos source.Pos) {
		issue.Location.Path, issue.Location.Lines.Begin = ".", 1 // GitLab drops an issue that has no place
		if pos.IsValid() {
			issue.Location.Path, issue.Location.Lines.Begin = Relative(r.Dir, pos.File), pos.Line
		}
		issues = append(issues, issue)
	}
	for i, p := range r.Errors {
		add(gitlabIssue{Description: r.message(p), Check: "conflictlint", Fingerprint: digest(r.message(p), i), Severity: "blocker"}, p.Pos)
	}
	fingerprint := r.fingerprints()
	for _, it := range r.New() {
		shown := r.atChange(it)
		description := strings.Join(append([]string{it.Message}, r.story(shown)...), "\n")
		add(gitlabIssue{Description: description, Check: it.Check, Fingerprint: fingerprint(it), Severity: severities[it.Level]}, shown.Pos)
	}
	return WriteJSON(w, issues)
}
