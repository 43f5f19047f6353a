package analyzers_test

import (
	"bytes"
	"fmt"
	"go/format"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/conflictlint/conflictlint/analyzers"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/driver/rewrite"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// padding matches what a fix need not set as gofmt would: line ends, and the spaces that align comments.
var padding = regexp.MustCompile(`\r| +//`)

// TestFixes applies, in memory, every fix that the fixtures are offered. The result must compile, be
// formatted, lack the findings that were fixed, and be offered nothing more.
func TestFixes(t *testing.T) {
	root := resolveDirectory(t, "../testdata/src")
	analyse := func(texts driver.Overlay) *driver.Outcome {
		outcome, err := driver.Run(t.Context(), driver.Options{
			Load: load.Config{Dir: root, Tests: true}, Patterns: []string{"./..."},
			Analyzers: analyzers.All(), Settings: new(config.Resolver), Overlay: texts,
		})
		if err != nil {
			t.Fatal(err)
		}
		if len(outcome.Errors) > 0 {
			t.Fatal(outcome.Errors)
		}
		return outcome
	}
	// A finding is told by its function, because fixes move lines.
	id := func(it report.Item) string {
		file, _ := filepath.Rel(root, it.Pos.File)
		return fmt.Sprintf("%s: %v", file, it.Key)
	}
	allowed := map[string]int{} // the findings that have no fix, and so may remain
	fixed, titles := map[string]bool{}, map[string]int{}
	before := analyse(nil)
	for _, it := range before.Findings {
		if it.Fix == nil {
			allowed[id(it)]++
		} else {
			fixed[id(it)] = true
			titles[it.Fix.Message]++
		}
	}
	if len(titles) < 5 {
		t.Errorf("the fixtures are not offered each of the five fixes: %v", titles)
	}

	plan, err := rewrite.New(before, analyse)
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range plan.Changes {
		if formatted, err := format.Source(change.New); err != nil || !bytes.Equal(padding.ReplaceAll(formatted, nil), padding.ReplaceAll(change.New, nil)) {
			t.Errorf("%s is not formatted after the fixes", change.File)
		}
	}
	for _, it := range plan.Outcome.Findings {
		allowed[id(it)]--
		if it.Fix != nil || fixed[id(it)] && allowed[id(it)] < 0 {
			t.Errorf("%s: still reported after the fixes: %s", id(it), describe(it))
		}
	}
}
