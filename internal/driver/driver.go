// Package driver runs the suite for the command, without compiling anything.
//
// It lists the packages, gives each a key, and analyses in import order those that the catalogue's
// rule selects and the cache lacks. Types come from the cache or from source, and only beneath
// such a package. Syntax is held only while a package is being worked on.
package driver

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver/cache"
	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Options describe a run.
type Options struct {
	Load       load.Config
	Patterns   []string
	AllModules bool                 // wildcard patterns also reach nested modules
	Analyzers  []*analysis.Analyzer // made by report.NewAnalyzer
	Settings   *config.Resolver
	Cache      *cache.Cache          // may be nil
	Overlay    Overlay               // may be nil
	Focus      *report.Focus         // the line to explain, or nil
	Inventory  bool                  // describe every write, for the map
	Rivals     *inventory.Rivals     // may be nil
	Workers    int                   // packages worked on at once; 0 means GOMAXPROCS
	Progress   func(done, total int) // may be nil; calls do not overlap
}

type run struct {
	Options
	ctx     context.Context
	graph   *load.Graph
	order   []*unit // imports first
	units   map[*load.Package]*unit
	byID    map[string]*unit
	ids     sync.Map // of each *types.Package
	fset    *token.FileSet
	sizes   types.Sizes
	workers chan *worker
	apis    *inventory.APIs

	// edited is set once a file is seen to differ from what went into its key. Nothing is cached after that.
	edited atomic.Bool
}

// unit is a package and all that the run learns about it.
type unit struct {
	*load.Package
	deps     []*unit
	own      bool
	settings *config.Settings // nil unless the package is to be analysed
	sums     map[string]Sum   // of the files, if there is a cache and they can change
	key      cache.Key
	focus    *report.Focus // if the package holds the focus, or imports one that does

	typeOnce sync.Once
	typed    atomic.Bool    // types will not change any more
	types    *types.Package // nil if the package or an import has errors

	done   chan struct{} // closed when the fields below are final
	broken bool          // importers cannot be analysed
	entry  *entry        // nil if it was not analysed
	cached bool
	facts  func() ([]analysis.Fact, error)
	errors []report.Problem // also added to when types are made from an outline
}

// reported reports whether the run gives u's findings. Third-party code is at most read, for the sake of its callers.
func (u *unit) reported() bool { return u.Named && u.own && u.settings != nil }

func (u *unit) fail(pos source.Pos, message string) {
	if !pos.IsValid() {
		message = u.Path + ": " + message
	}
	u.errors = append(u.errors, report.Problem{Pos: pos, Message: message})
}

// worker is the right to use a processor, and buffers that go with it.
type worker struct{ file, outline []byte }

// Run analyses the packages that the patterns name. It returns an error if it could not start;
// all that goes wrong later is in the outcome.
func Run(ctx context.Context, o Options) (*Outcome, error) {
	t := newTally()
	if err := t.runAll(ctx, o); err != nil {
		return nil, err
	}
	if !t.named && len(t.problems) == 0 {
		return nil, errors.New(noMatch(o.Patterns))
	}
	return t.outcome(), nil
}

// runAll runs on one module or workspace after the other. One that cannot be listed does not stop the others.
func (t *tally) runAll(ctx context.Context, o Options) error {
	listings := []*load.Listing{{Config: o.Load, Patterns: o.Patterns}}
	if o.AllModules {
		listings, t.PassedOver = o.Load.ByModule(o.Patterns, func(dir string) bool { return o.Settings.For(dir, true).Excludes(dir) })
	}
	for _, l := range listings {
		if l.IsTooNew() {
			continue
		}
		o.Load, o.Patterns = l.Config, l.Patterns
		r, err := runListing(ctx, o)
		switch {
		case err != nil && (len(listings) == 1 || ctx.Err() != nil):
			return err
		case err != nil:
			t.problems = append(t.problems, report.Problem{Message: fmt.Sprintf("%s: %v", filepath.Join(l.Dir, "..."), err)})
			continue
		case !o.AllModules:
			t.PassedOver = r.graph.PassedOver
		}
		t.add(r)
		r.addWriters(&t.Inventory)
		t.unmatched = append(t.unmatched, slices.DeleteFunc(r.graph.Unmatched, l.IsOptional)...)
	}
	return nil
}

func runListing(ctx context.Context, o Options) (*run, error) {
	defer o.Load.Close()
	graph, err := o.Load.List(ctx, o.Patterns)
	if err != nil {
		return nil, err
	}
	r := &run{Options: o, ctx: ctx, graph: graph, units: map[*load.Package]*unit{}, byID: map[string]*unit{}, fset: token.NewFileSet()}
	if r.sizes = types.SizesFor("gc", graph.Toolchain.GOARCH); r.sizes == nil {
		return nil, fmt.Errorf("GOARCH=%s is not known to the Go that conflictlint was built with", graph.Toolchain.GOARCH)
	}
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	r.workers = make(chan *worker, o.Workers)
	for range o.Workers {
		r.workers <- new(worker)
	}
	r.apis = &inventory.APIs{Files: r.filesOf}
	if err := r.plan(); err != nil {
		return nil, err
	}
	if r.Cache != nil {
		r.makeKeys()
	}
	r.analyseAll()
	if r.Cache != nil {
		r.Cache.Trim()
	}
	return r, ctx.Err()
}

// plan decides which packages to analyse, and finds their settings.
func (r *run) plan() error {
	for _, p := range r.graph.Packages {
		u := &unit{Package: p, done: make(chan struct{}), facts: func() ([]analysis.Fact, error) { return nil, nil }}
		var imports []string
		for _, dep := range p.Deps {
			u.deps, imports = append(u.deps, r.units[dep]), append(imports, dep.Path)
		}
		r.units[p], r.byID[p.ID], r.order = u, u, append(r.order, u)
		if p.Err != nil {
			u.errors = append(u.errors, r.loadProblem(p))
			continue
		}
		if r.Focus != nil && (slices.Contains(p.Files, r.Focus.File) || slices.ContainsFunc(u.deps, func(dep *unit) bool { return dep.focus != nil })) {
			u.focus = r.Focus
		}
		version := ""
		if p.Module != nil {
			version = p.Module.Version
		}
		u.own = config.Own(p.Dir, p.Path, version)
		if p.Standard || len(p.Files) == 0 || !catalog.Summarised(p.Path, u.own, imports) {
			continue
		}
		if u.settings = r.Settings.For(p.Dir, u.own); u.settings.Err != nil {
			return u.settings.Err
		}
	}
	return nil
}

func (r *run) analyseAll() {
	var (
		wg          sync.WaitGroup
		mu          sync.Mutex
		done, total int
	)
	for _, u := range r.order {
		if u.settings != nil {
			total++
		}
	}
	for _, u := range r.order {
		wg.Go(func() {
			defer close(u.done)
			u.broken = u.Err != nil
			for _, dep := range u.deps {
				<-dep.done
				u.broken = u.broken || dep.broken
			}
			if u.settings == nil {
				return
			}
			if !u.broken && !r.restore(u) {
				r.analyse(u)
			}
			u.broken = u.entry == nil
			if r.Progress != nil {
				mu.Lock()
				defer mu.Unlock()
				done++
				r.Progress(done, total)
			}
		})
	}
	wg.Wait()
}

// work runs f when a processor is free. A panic in f becomes an error of u.
func (r *run) work(u *unit, f func(*worker)) {
	w := <-r.workers
	defer func() {
		r.workers <- w
		if cause := recover(); cause != nil {
			u.fail(source.Pos{}, fmt.Sprintf("internal error in %s: %v", report.PanicSite(), cause))
		}
	}()
	if r.ctx.Err() == nil {
		f(w)
	}
}
