// Package flowtest builds traces from source text, for the tests of the engine's questions. The clients are
// stubs, so that a table of cases loads in a fraction of a second. testdata/src holds the cases on real libraries.
package flowtest

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// Case is a reconciler, and the answer that a question should have for it.
type Case struct {
	Name  string
	Body  string // the rest of Reconcile, which has fetched the Widget w with the client c, and returns an error
	Decls string // other declarations of its package
	Want  string
}

// module declares Client, which is home-made, and Widgets, which has the shape of a generated client.
const module = `
-- go.mod --
module demo

go 1.23
-- api/api.go --
package api

type ObjectMeta struct {
	Name, Namespace, ResourceVersion string
	Labels, Annotations              map[string]string
}

type Widget struct {
	ObjectMeta
	Spec   Spec
	Status Status
}

type Spec struct {
	Size     int
	Paused   bool
	Replicas *int
	Targets  []string
	Settings map[string]string
}

type Status struct {
	Size    int
	Phase   string
	Members []string
}

func (w *Widget) DeepCopy() *Widget { c := *w; return &c }

type StatusWriter interface{ Update(w *Widget) error }

type Client interface {
	Get(name string, w *Widget) error
	Update(w *Widget) error
	Status() StatusWriter
}

type Widgets interface {
	Get(name string) (*Widget, error)
	Update(w *Widget) (*Widget, error)
	UpdateStatus(w *Widget) (*Widget, error)
}

func RetryOnConflict(attempt func() error) error { return attempt() }
`

const reconciler = `
type Reconciler struct {
	client  api.Client
	widgets api.Widgets
	unseen  func(any) bool // nothing in sight sets it
}

func (r *Reconciler) Reconcile(name string) error {
	c, w := r.client, &api.Widget{}
	if err := c.Get(name, w); err != nil {
		return err
	}
	%s
}
%s
`

// source returns the case as a file, with the imports that it needs.
func (c Case) source() string {
	code, imports := fmt.Sprintf(reconciler, c.Body, c.Decls), "import \"demo/api\"\n"
	for _, name := range []string{"errors", "fmt", "log", "reflect", "slices", "sort", "time"} {
		if strings.Contains(code, name+".") {
			imports += fmt.Sprintf("import %q\n", name)
		}
	}
	return "package p\n" + imports + code
}

// Load runs the engine, and the given analyzers, on a package for each case. It returns what the engine found in each.
func Load(t *testing.T, cases []Case, analyzers ...*analysis.Analyzer) ([]*model.Package, *driver.Outcome) {
	t.Helper()
	dir, index := drivertest.Enter(t, module), map[string]int{}
	for i, c := range cases {
		drivertest.Write(t, fmt.Sprintf("case%d/p.go", i), c.source())
		index[fmt.Sprint("demo/case", i)] = i
	}
	var mu sync.Mutex
	found := make([]*model.Package, len(cases))
	probe := report.NewAnalyzer[struct{}]("probe", func(p *report.Pass) {
		mu.Lock()
		defer mu.Unlock()
		if i, ok := index[p.Pkg.Path()]; ok {
			found[i] = p.Model
		}
	})
	outcome, err := driver.Run(t.Context(), driver.Options{
		Load: load.Config{Dir: dir}, Patterns: []string{"./..."}, Analyzers: append(analyzers, probe), Settings: new(config.Resolver),
	})
	drivertest.Must(t, err)
	if len(outcome.Errors) > 0 {
		t.Fatal(outcome.Errors)
	}
	return found, outcome
}

// Ask puts a question about the last write of each case's reconciler.
func Ask(t *testing.T, question func(*valueflow.Write) string, cases []Case) {
	t.Helper()
	packages, _ := Load(t, cases)
	for i, c := range cases {
		var last *valueflow.Write
		for w := range packages[i].Writes {
			if w.In.Controller != nil {
				last = w.Write
			}
		}
		if last == nil {
			t.Errorf("%s: the reconciler has no write", c.Name)
		} else if got := question(last); got != c.Want {
			t.Errorf("%s: got %q, want %q", c.Name, got, c.Want)
		}
	}
}

// List spells the things that a search has found or, if there are none, whether there may be some.
func List[T any](found tristate.Found[T], spell func(T) string) string {
	if len(found.Items) == 0 {
		return found.Rest.Truth.String()
	}
	var words []string
	for _, item := range found.Items {
		words = append(words, spell(item))
	}
	return strings.Join(words, ", ")
}
