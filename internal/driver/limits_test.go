package driver_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/analyzers"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
	"github.com/conflictlint/conflictlint/internal/testutil/synth"
)

// lint runs the whole suite on the working directory, all of which must be analysed.
func lint(t *testing.T) *driver.Outcome {
	t.Helper()
	o := options(t, "./...")
	o.Analyzers = analyzers.All()
	outcome, err := driver.Run(t.Context(), o)
	drivertest.Must(t, err)
	if len(outcome.Errors) > 0 {
		t.Fatal(outcome.Errors)
	}
	return outcome
}

func enter(t *testing.T, p synth.Project) {
	t.Helper()
	drivertest.Must(t, p.Write(drivertest.Enter(t, "")))
}

// wantDiscarded checks that discarded errors are reported in p/p.go on just the lines that are marked as writes.
func wantDiscarded(t *testing.T, p synth.Project, findings []report.Item) {
	t.Helper()
	var got, want []int
	for i, line := range strings.Split(p["p/p.go"], "\n") {
		if strings.HasSuffix(line, "// the direct write") || strings.HasSuffix(line, "// found") {
			want = append(want, i+1)
		}
	}
	for _, it := range findings {
		if it.Check == "uncheckederr/discarded" {
			got = append(got, int(it.Pos.Line))
		}
	}
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("discarded errors on lines %v, want %v", got, want)
	}
}

// fanOut copies structs among many places, round after round, so that a load has exponentially many ways back.
func fanOut(rounds, width int) synth.Project {
	var b strings.Builder
	b.WriteString("p0 := &pair{}\n")
	for r := 1; r <= rounds; r++ {
		fmt.Fprintf(&b, "p%d := &pair{}\n", r)
		for i := range width {
			fmt.Fprintf(&b, "if w.Spec.Size == %d { *p%d = *p%d }\n", i, r, r-1)
		}
	}
	fmt.Fprintf(&b, "w.Status.Step = p%d.a\n", rounds)
	return synth.Around(b.String(), "type pair struct{ a, b int }")
}

func TestAwkwardCode(t *testing.T) {
	const helper = "func helper" + synth.Params
	for name, p := range map[string]synth.Project{
		"20,000 lines":   synth.Branches(5000),
		"200 ifs":        synth.Branches(200),
		"200 writes":     synth.Writes(200),
		"40 layers":      synth.Layers(40),
		"copies fan out": fanOut(11, 20),
		"mutual recursion": synth.Around("helper(c, w)", helper+` {
			if w.Spec.Size > 0 { other(c, w); other(c, w) }
		}
		func other`+synth.Params+` {
			if w.Spec.Size > 1 { helper(c, w); helper(c, w) }
			c.Status().Update(w) // found
		}`),
		"recursive types": synth.Around(`
			s := &schema{}
			s.Not, s.Items = s, append(s.Items, *s)
			for p := s; p != nil; p = p.Not { p.Props["x"] = *p.Not.Not; w.Status.Step += len(p.Items) }
			var (p pointer; l list; f function; m table)
			p, l, m["x"] = &p, append(l, l), m
			f(f)(f)`, `
			type (
				schema struct { Not *schema; Items []schema; Props map[string]schema; *schema }
				pointer *pointer
				list []list
				function func(function) function
				table map[string]table
				lister interface { List() lister; Get() (lister, error); Lister() lister }
			)
			func list2(l lister) (lister, error) { return l.List().Lister().Get() }`),
		"a client that wraps itself": synth.Around("x := &wrapper{c}; x.Client = x; if err := x.Update(w); err != nil { return err }", `
			type wrapper struct{ api.Client }
			func (x *wrapper) Update(w *api.Widget) error { return x.Client.Update(w) }`),
		"endless loop": synth.Around("go helper(c, w)", helper+` {
			for {
				c.Status().Update(w) // found
			}
		}`),
		"goto": synth.Around("helper(c, w)", helper+` {
			if w.Spec.Size > 0 { goto b }
		a:	w.Status.Step++
			if w.Status.Step > 9 { goto end }
		b:	w.Status.Size++
			if w.Status.Size < 9 { goto a }
		end:
			c.Status().Update(w) // found
		}`),
		"select": synth.Around("helper(c, w)", "var in, out chan int\n"+helper+` {
			select {
			case w.Status.Step = <-in:
				c.Status().Update(w) // found
			case out <- 1:
				select {}
			default:
			}
		}`),
		"range over a function": synth.Around(`
			for i := range count {
				if i > 1 {
					if err := c.Status().Update(w); err != nil { return err }
					break
				}
				c.Status().Update(w) // found
			}`, "func count(yield func(int) bool) { for i := 0; yield(i); i++ {} }"),
		"defer in a loop": synth.Around(`
			for range w.Spec.Size {
				defer func() {
					recover()
					c.Status().Update(w) // found
				}()
			}`, ""),
		"panic behind a helper": synth.Around("if err := c.Status().Update(w); err != nil { die(err) }", "func die(err error) { panic(err) }"),
		"no body":               synth.Around("helper(c, w); f := helper; defer f(c, w)", helper),
		"generics": synth.Around("each(box[*api.Widget]{w}, func(w *api.Widget) { save(c, w) })", `
			type box[T any] struct{ item T }
			func (b box[T]) get() T { return b.item }
			func each[B interface{ get() T }, T any](b B, f func(T)) { f(b.get()) }
			func save[C api.Client](c C, w *api.Widget) {
				c.Status().Update(w) // found
			}`),
	} {
		t.Run(name, func(t *testing.T) {
			enter(t, p)
			wantDiscarded(t, p, lint(t).Findings)
		})
	}
}

func TestLimitsNameTheFunction(t *testing.T) {
	long := synth.Around("", "func long"+synth.Params+" {\n"+strings.Repeat("if w.Spec.Size > 0 { println() }\n", 15001)+"}")
	for _, test := range []struct {
		name, fn, reason string
		project          synth.Project
	}{
		{"call depth", "Reconciler.Reconcile", "64 nested calls is passed at step64", synth.Depth(100)},
		{"blocks", "long", "basic blocks", long},
	} {
		t.Run(test.name, func(t *testing.T) {
			enter(t, test.project)
			for _, state := range []string{"cold", "cached"} {
				o := lint(t)
				wantDiscarded(t, test.project, o.Findings)
				if !slices.ContainsFunc(o.Skipped, func(p model.Problem) bool { return p.Func == test.fn && strings.Contains(p.Reason, test.reason) }) {
					t.Errorf("%s: skipped %v, want %s: %s", state, o.Skipped, test.fn, test.reason)
				}
			}
		})
	}
}

func TestWritesPastTheCallDepthAreStillSeen(t *testing.T) {
	enter(t, synth.Depth(200))
	if got, want := lint(t).Writes, 202; got != want {
		t.Errorf("saw %d writes, want %d", got, want)
	}
}

func TestOnlyTracesThatDealWithTheAPIAreKept(t *testing.T) {
	p := synth.Around("", "func idle(f func()) { f() }")
	p["plain/plain.go"] = "package plain\nfunc Call(f func()) { f() }"
	enter(t, p)
	var roots []string
	o := options(t, "./...")
	o.Workers, o.Analyzers[0] = 1, report.NewAnalyzer[struct{}]("rawupdate", func(p *report.Pass) {
		for _, trace := range p.Model.Traces {
			roots = append(roots, trace.Root.Fn.ID)
		}
	})
	expect(t, o)
	if want := []string{"demo/p.Reconciler.Reconcile"}; !slices.Equal(roots, want) {
		t.Errorf("traces from %q, want %q", roots, want)
	}
}
