package tristate

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table of limits in the documentation")

func TestDocumentedLimits(t *testing.T) {
	const file, head = "../../../docs/architecture.md", "| Limit | Value | Counts | Past it |\n|---|--:|---|---|"
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), head)
	got, after, ok := strings.Cut(rest, "\n\n")
	if !ok {
		t.Fatalf("%s has no table of limits", file)
	}
	want := ""
	for _, l := range Limits {
		want += fmt.Sprintf("\n| `%s` | %d | %s | %s |", l.Name, l.Max(), strings.ToUpper(l.Counts[:1])+l.Counts[1:], l.Past)
	}
	if *update {
		if err := os.WriteFile(file, []byte(before+head+want+"\n\n"+after), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if got != want {
		t.Errorf("the table of limits in %s is stale; run go test ./internal/analysis/tristate -update", file)
	}
}
