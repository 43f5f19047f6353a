package examples

import (
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/proof/cluster"
	"github.com/conflictlint/conflictlint/proof/linter"
	"github.com/conflictlint/conflictlint/proof/widgets"
)

// TestExamples shows that each check's wrong example does its harm and is reported, and that neither holds for the
// right one, or for what -fix makes of the wrong one.
func TestExamples(t *testing.T) {
	found, err := linter.Run(Root())
	cluster.Must(t, err)
	server := cluster.Start(t, cluster.Options{Kinds: widgets.Kinds()})
	for _, c := range check.All() {
		s := scenes[c.Name]
		if s.wrong == s.right {
			t.Errorf("%s has no scene that tells its examples apart", c.Name)
			continue
		}
		if !strings.Contains(c.Text, "\nObserved: ") {
			t.Errorf("the explanation of %s does not say what was observed", c.Name)
		}
		if _, fixed := compiled[Example{c.Name, Fixed}.String()]; fixed != s.fixable {
			t.Errorf("%s offers a fix for its example: %t, want %t", c.Name, fixed, s.fixable)
		}
		for _, variant := range []string{Wrong, Right, Fixed} {
			if variant == Fixed && !s.fixable {
				continue
			}
			e, want, wantLevel := Example{c.Name, variant}, s.right, check.Off
			if variant == Wrong {
				want, wantLevel = s.wrong, c.Level
			}
			t.Run(e.String(), func(t *testing.T) {
				if got := level(found[e.String()], c.Name); got != wantLevel {
					t.Errorf("it is reported as %s, want %s", got, wantLevel)
				}
				if got := e.Play(t, server, Options{}); got != want {
					t.Errorf("\n seen: %s\n want: %s", got, want)
				}
			})
		}
	}
}

// level returns the highest level among a check's findings.
func level(found []linter.Finding, name string) check.Level {
	highest := check.Off
	for _, f := range found {
		if l, _ := check.ParseLevel(f.Level); f.Check == name {
			highest = max(highest, l)
		}
	}
	return highest
}
