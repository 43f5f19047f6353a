// Package examples runs the wrong and right examples of the checks' explanations against a real server.
//
// The explanations are their only source. `go generate` turns them into packages and compiles them in.
package examples

//go:generate go run ./build

import (
	"cmp"
	"path/filepath"
	"testing"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/testutil/snippet"
	"github.com/conflictlint/conflictlint/proof/cluster"
	"github.com/conflictlint/conflictlint/proof/linter"
	"github.com/conflictlint/conflictlint/proof/stage"
	"github.com/conflictlint/conflictlint/proof/widgets"
)

// The variants of an example.
const (
	Wrong = "wrong"
	Right = "right"
	Fixed = "fixed" // the wrong one after -fix
)

// Example names one variant of a check's example.
type Example struct{ Check, Variant string }

func (e Example) String() string { return e.Check + "/" + e.Variant }

// Root returns the folder that holds the packages of all the examples.
func Root() string { return filepath.Join(linter.Root(), linter.Made, "examples") }

// Dir returns the folder of the example's package. Its code is in example.go.
func (e Example) Dir() string { return filepath.Join(Root(), e.String()) }

// code is a compiled example: its Setup, its function or its type's value, and the text that it was made from.
type code struct {
	entry any
	decls string
}

// compiled is filled in by the generated file.
var compiled = map[string]code{}

// Options says how a scene is played.
type Options struct {
	User   string // the example's user name and user agent; the administrator's if empty
	Rounds int    // how often a repeated harm is provoked or watched; 20 if 0
}

// Play runs the example on a cluster that serves widgets.Kinds, amid the rivals and failures that its check is about,
// and returns what was seen. The example stops when the test ends. Examples cannot run side by side on one cluster.
func (e Example) Play(t *testing.T, c *cluster.Cluster, options Options) string {
	t.Helper()
	explained, _ := check.Lookup(e.Check)
	label := map[string]string{Wrong: "Wrong", Right: "Right", Fixed: "Wrong"}[e.Variant]
	if compiled[e.String()].decls != snippet.Example(explained, label) {
		t.Fatalf("%s is missing or stale; run: make proof-code", e)
	}
	s := scenes[e.Check]
	p := &play{
		Stage: stage.New(t, c, stage.Options{Scheme: widgets.Scheme, Namespace: s.namespace, User: options.User, Uncached: s.uncached}),
		t:     t, cluster: c, variant: e.Variant, entry: compiled[e.String()].entry, rounds: cmp.Or(options.Rounds, 20),
	}
	return s.play(p)
}
