package output

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

func TestGitHubTranslatesEveryPosition(t *testing.T) {
	r := sample(t)
	r.Errors = []report.Problem{r.Gaps[0].Problem()}
	r.Translate = func(pos source.Pos) (source.Pos, error) {
		pos.Line += 100
		return pos, nil
	}
	got := render(t, "github", r)
	for _, expected := range []string{"line=102,", "line=107,", "[sub/c.go:107: ", "sub/c.go:107:2: read here", "Sync (sub/c.go:107) > save (a, b.go:102)"} {
		if !strings.Contains(got, expected) {
			t.Errorf("the output lacks %q:\n%s", expected, got)
		}
	}
	equal(t, render(t, "github", r), got) // the report itself is not changed

	failure := errors.New("git failed")
	r.Translate = func(source.Pos) (source.Pos, error) { return source.Pos{}, failure }
	if err := github(io.Discard, r); !errors.Is(err, failure) {
		t.Errorf("got the error %v, expected %v", err, failure)
	}
}

func TestGitHubLog(t *testing.T) {
	for text, expected := range map[string]string{
		"conflictlint: a.go:1:2: undefined: x\n": "conflictlint: a.go:1:2 - undefined: x\n",
		"open a.go: denied\n\t::error::x\n":      "open a.go - denied\n\t: :error::x\n",
		"a ##[error]x\n":                         "a ## [error]x\n",
		"go.mod:1: a::b, ## c and a.go\n":        "go.mod:1: a::b, ## c and a.go\n",
	} {
		var log strings.Builder
		_, err := io.WriteString(GitHubLog{&log}, text)
		drivertest.Must(t, err)
		equal(t, log.String(), expected)
	}
}
