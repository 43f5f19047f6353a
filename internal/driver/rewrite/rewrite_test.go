package rewrite

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// toy returns an analysis of a file that holds text. Each pair of rules is a word to report and its
// replacement, and each "!" in the file is an error.
func toy(t *testing.T, text string, rules ...string) Analyse {
	file := filepath.Join(drivertest.Enter(t, ""), "f")
	drivertest.Write(t, file, text)
	return func(texts driver.Overlay) *driver.Outcome {
		text := text
		if fixed, ok := texts[file]; ok {
			text = string(fixed)
		}
		o := &driver.Outcome{Fixable: map[string]driver.Sum{file: driver.SumOf([]byte(text))}}
		for i := 0; i < len(rules); i += 2 {
			if at := strings.Index(text, rules[i]); at >= 0 {
				edit := report.Edit{File: file, Start: at, End: at + len(rules[i]), New: rules[i+1]}
				o.Findings = append(o.Findings, report.Item{Fix: &report.Fix{Message: rules[i], Edits: []report.Edit{edit}}})
			}
		}
		for at, r := range text {
			if r == '!' {
				o.Errors = append(o.Errors, report.Problem{Pos: source.Pos{File: file, Line: int32(at + 1)}, Message: "bang"})
			}
		}
		return o
	}
}

func TestPlan(t *testing.T) {
	for _, c := range []struct {
		name, text, want, dropped string
		rules                     []string
	}{
		{name: "one fix offered twice", text: "a b", rules: []string{"a", "xx", "a", "xx", "b", "y"}, want: "xx y"},
		{name: "fixes that touch", text: "ab", rules: []string{"a", "xx", "b", "y"}, want: "xxy"},
		{name: "fix that another makes needless", text: "abc", rules: []string{"ab", "x", "bc", "y"}, want: "xc"},
		{name: "fixes that uncover others", text: "a", rules: []string{"c", "d", "b", "c", "a", "b"}, want: "d"},
		{name: "broken among sound", text: "a b c d", rules: []string{"a", "w", "b", "!", "c", "y", "d", "!"}, want: "w b y d", dropped: "b:bang d:bang"},
		{name: "broken over sound", text: "abc", rules: []string{"ab", "!", "c", "y"}, want: "aby", dropped: "ab:bang"},
		{name: "old error that moves", text: "a ! b", rules: []string{"a", "xx", "b", "!"}, want: "xx ! b", dropped: "b:bang"},
	} {
		t.Run(c.name, func(t *testing.T) {
			analyse := toy(t, c.text, c.rules...)
			plan, err := New(analyse(nil), analyse)
			drivertest.Must(t, err)
			if got := drivertest.Read(t, "f"); got != c.text {
				t.Errorf("the file holds %q before the plan is written", got)
			}
			drivertest.Must(t, plan.Write(func(string) {}))
			var dropped []string
			for _, d := range plan.Dropped {
				dropped = append(dropped, d.Finding.Fix.Message+":"+d.Cause)
			}
			if got := drivertest.Read(t, "f"); got != c.want || strings.Join(dropped, " ") != c.dropped {
				t.Errorf("got %q without %q, want %q without %q", got, dropped, c.want, c.dropped)
			}
		})
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error = %v, want %q", err, text)
	}
}

func TestEndlessFixes(t *testing.T) {
	analyse := toy(t, "a", "a", "aa")
	_, err := New(analyse(nil), analyse)
	wantError(t, err, "did not settle")
}

func TestEditMeanwhile(t *testing.T) {
	analyse := toy(t, "a", "a", "b")
	plan, err := New(analyse(nil), analyse)
	drivertest.Must(t, err)
	drivertest.Write(t, "f", "edited")
	wantError(t, plan.Write(func(string) {}), "has changed")
	_, err = New(analyse(nil), analyse)
	wantError(t, err, "has changed")
	if text, _ := os.ReadFile("f"); string(text) != "edited" {
		t.Errorf("the file holds %q", text)
	}
}
