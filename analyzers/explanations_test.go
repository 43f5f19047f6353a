package analyzers_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/snippet"
)

// TestExplanations lints the examples in each check's explanation. The check must report the wrong one,
// at its own level. It must not report the right one, which no other check of a fault may fail either.
func TestExplanations(t *testing.T) {
	b := &batch{parent: t, root: scratchModule(t)}
	for _, c := range check.All() {
		t.Run(c.Name, func(t *testing.T) {
			dir := "explained/" + c.Name
			writePackage(t, b.root, dir+"/wrong", snippet.Example(c, "Wrong"))
			writePackage(t, b.root, dir+"/right", snippet.Example(c, "Right"))
			found := b.findings(t, dir)

			wrong := below(found, filepath.Join(b.root, dir, "wrong"))
			if got := verdict(wrong, c.Name); got != c.Level {
				t.Errorf("the wrong example is reported as %s, want %s", got, c.Level)
			}
			for _, it := range below(found, filepath.Join(b.root, dir, "right")) {
				// The cure for another fault does not swap an Update for a patch just to meet the policy.
				if it.Check == c.Name || it.Fails && it.Check != "rawupdate/plain" {
					t.Errorf("the right example is reported: %s", describe(it))
				}
			}
		})
	}
}

// verdict returns the highest level among a check's findings, or Off if it has none.
func verdict(found []report.Item, name string) check.Level {
	levels := []check.Level{check.Off}
	for _, it := range found {
		if it.Check == name {
			levels = append(levels, it.Level)
		}
	}
	return slices.Max(levels)
}
