package check

import (
	"strings"
	"testing"
)

func TestEveryCheckIsExplained(t *testing.T) {
	for _, c := range All() {
		for _, part := range []string{"\nWrong:\n\n```go\n", "\nRight:\n\n```go\n", "\nLeft alone:\n\n- "} {
			if n := strings.Count(c.Text, part); n != 1 {
				t.Errorf("%s: the explanation has %q %d times, want once", c.Name, part, n)
			}
		}
		if !strings.Contains(AnalyzerDoc(c.Analyzer), c.Name) {
			t.Errorf("%s is not in its analyzer's Doc", c.Name)
		}
		if found, _ := Lookup(c.Name); found != c {
			t.Errorf("Lookup(%q) = %q", c.Name, found.Name)
		}
	}
}

func TestUnknownNames(t *testing.T) {
	for _, name := range []string{"", "rawupdate", "plain", "rawupdate/"} {
		if _, ok := Lookup(name); ok {
			t.Errorf("Lookup(%q) found a check", name)
		}
	}
	if doc := AnalyzerDoc("rawupdate/plain"); doc != "" {
		t.Errorf("a check has an analyzer's Doc: %q", doc)
	}
}

func TestParseLevel(t *testing.T) {
	for name, want := range map[string]Level{"off": Off, "note": Note, "warning": Warning, "error": Error} {
		if got, ok := ParseLevel(name); !ok || got != want {
			t.Errorf("ParseLevel(%q) = %v, %v", name, got, ok)
		}
	}
	for _, name := range []string{"", "never", "Error"} {
		if _, ok := ParseLevel(name); ok {
			t.Errorf("ParseLevel(%q) succeeded", name)
		}
	}
}
