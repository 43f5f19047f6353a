package check

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/checks")

const (
	docs   = "../../../docs/checks"
	notice = "<!-- Made from internal/lint/check by: go test ./internal/lint/check -update -->\n\n"
)

func TestReferenceIsCurrent(t *testing.T) {
	pages := map[string]string{"README.md": index()}
	for _, analyzer := range Analyzers() {
		pages[analyzer+".md"] = page(analyzer)
	}
	for name, want := range pages {
		file := filepath.Join(docs, name)
		if *update {
			if err := os.WriteFile(file, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(file); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("docs/checks/%s is stale or missing; run: go test ./internal/lint/check -update", name)
		}
	}
	entries, err := os.ReadDir(docs)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		if pages[e.Name()] == "" {
			t.Errorf("docs/checks/%s belongs to no analyzer", e.Name())
		}
	}
}

func index() string {
	var b strings.Builder
	b.WriteString(notice + "# Checks\n\n")
	b.WriteString("`conflictlint explain <check>` prints the same explanations. The level shown is the highest at which a\n")
	b.WriteString("check reports by default; [settings](../configuration.md) can change it.\n\n")
	b.WriteString(levels + "\n")
	b.WriteString("| Check | Level | Reports |\n|---|---|---|\n")
	for _, c := range All() {
		fmt.Fprintf(&b, "| [`%s`](%s) | %s | %s |\n", c.Name, strings.TrimPrefix(URL(c.Name), reference), c.Level, c.Title)
	}
	return b.String()
}

const levels = `| Level | Meaning | Fails the run |
|---|---|---|
| error | Wrong whenever the path runs, and no later pass is seen to heal it | yes |
| warning | The harm shows in the code: a rival writer, a write that recurs, a failure that lasts | yes |
| note | The shape is there and its harm is not shown; ` + "`conflictlint why`" + ` says what would make it fail | only with ` + "`-fail-on note`" + ` |

` + "`rawupdate/plain`" + ` is the one rule of policy, and is a warning with no harm shown.
`

func page(analyzer string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s# %s\n\nThese checks %s.\n\n", notice, analyzer, analyzers[analyzer])
	b.WriteString("An example that declares no function is the body of a `Reconcile` method that has fetched `w`, the\nWidget that it watches.\n")
	for _, c := range Of(analyzer) {
		fmt.Fprintf(&b, "\n## %s\n\n**%s** (`%s`, %s)\n\n%s", c.Category(), c.Title, c.Name, c.Level, c.Text)
	}
	return b.String()
}
