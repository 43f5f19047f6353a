package analyzers_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// TestControllers holds what is seen of whole controllers: who they are, what they watch, and which kinds they write.
func TestControllers(t *testing.T) {
	outcome, err := lint(t, resolveDirectory(t, "../testdata/src"), "./model/...")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range outcome.Controllers {
		got = append(got, outline(c))
	}
	slices.Sort(got)
	want := []string{
		"generic.nodes { } watches [Node] writes [PersistentVolume]",
		"generic.pods { } watches [Pod] writes [Pod]",
		"kinds.sweeper { } watches [] writes [ConfigMap+Secret Service+ServiceAccount ServiceAccount ConfigMap+Secret Pod Job Node DaemonSet Sprocket  NetworkPolicy Service]",
		"operator.pods {Pods } watches [Pod] writes [Operator Pod]",
		"operator.secrets {Secrets every 1m0s} watches [Secret] writes [Secret]",
		"phases.chain { } watches [Widget] writes [PersistentVolume Service]",
		"phases.nodes {nodes } watches [Gizmo] writes [Node]",
		"staleconditions.RemoveStaleConditionsController { every 1m0s} watches [Operator] writes [Operator]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	// The stock controller is not counted. One kind comes from the request, and one helper has no caller.
	if outcome.Reconcilers != 7 || outcome.UnknownKind != 2 {
		t.Errorf("%d reconcilers and %d writes of unknown kind, want 7 and 2", outcome.Reconcilers, outcome.UnknownKind)
	}
}

func outline(c *model.Controller) string {
	var watches, writes []string
	for _, w := range c.Watches {
		watches = append(watches, catalog.Short(w.Kind))
	}
	for _, w := range c.Writes {
		var kinds []string
		for _, kind := range w.Kinds {
			kinds = append(kinds, catalog.Short(kind))
		}
		writes = append(writes, strings.Join(kinds, "+"))
	}
	return fmt.Sprintf("%s %v watches %v writes %v", c.Name, c.Schedule, watches, writes)
}

// TestPhases holds that a phase in another package is judged as part of its controller's pass.
func TestPhases(t *testing.T) {
	outcome, err := lint(t, resolveDirectory(t, "../testdata/src"), "./phased/...")
	if err != nil {
		t.Fatal(err)
	}
	list := func(items []report.Item) (found []string) {
		for _, it := range items {
			if it.Check == "statuswrite/unstable-value" {
				found = append(found, fmt.Sprint(filepath.Base(it.Pos.File), " ", it.Level))
			}
		}
		return found
	}
	if got, want := list(report.Shown(outcome.Findings)), []string{"alone.go note", "always.go warning"}; !slices.Equal(got, want) {
		t.Errorf("shown: got %q, want %q", got, want)
	}
	// The other drivers report it, so a baseline must have it.
	if all := list(outcome.Findings); !slices.Contains(all, "once.go note") {
		t.Errorf("the overruled finding is not among %q", all)
	}
}
