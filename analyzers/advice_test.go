package analyzers_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/testutil/snippet"
)

// TestExamplesKeepTheVerb holds each right example against the wrong one. It may not trade an Update
// for a patch with no lock, nor start to patch without a word on the role.
func TestExamplesKeepTheVerb(t *testing.T) {
	patches := regexp.MustCompile(`\.(Patch|Apply)\(`)
	for _, c := range check.All() {
		wrong, right := snippet.Example(c, "Wrong"), snippet.Example(c, "Right")
		if patches.MatchString(wrong) || !patches.MatchString(right) {
			continue
		}
		if !strings.Contains(c.Text, "`patch` verb") {
			t.Errorf("%s advises a patch, and does not say that the role needs that verb", c.Name)
		}
		if strings.Contains(right, "MergeFrom(") {
			t.Errorf("%s trades an Update for a patch with no lock", c.Name)
		}
	}
}

// TestAdvice reads the remedies that the fixtures get. A function or type whose name has "NoFix" in it
// is one that the usual fix would break.
func TestAdvice(t *testing.T) {
	outcome, err := lint(t, resolveDirectory(t, "../testdata/src"), "./...")
	if err != nil {
		t.Fatal(err)
	}
	startsToPatch := regexp.MustCompile(`\b(or|by) (apply|patch)\b|^apply the`)
	unfixable := 0
	for _, it := range outcome.Findings {
		remedy := it.Message[strings.LastIndex(it.Message, "; ")+2:]
		if startsToPatch.MatchString(remedy) && !strings.Contains(remedy, "patch verb") {
			t.Errorf("%s: the remedy does not say that the role needs the patch verb: %s", it.Pos, remedy)
		}
		if strings.Contains(strings.ToLower(it.Key.Func), "nofix") {
			unfixable++
			if it.Fix != nil {
				t.Errorf("%s: %s is offered the fix %q", it.Pos, it.Key.Func, it.Fix.Message)
			}
		}
	}
	if unfixable == 0 {
		t.Error("no fixture is named NoFix")
	}
}
