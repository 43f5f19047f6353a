package analyzers_test

import (
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/conflictlint/conflictlint/internal/lint/check"
)

var (
	seed   = flag.Uint64("seed", 1, "picks the composed rearrangements")
	rounds = flag.Int("rounds", 2, "composed rearrangements of each case")
	singly = flag.Bool("singly", false, "also try each move and each noise of TestRearranged on its own")
	keep   = flag.String("keep", "", "a copy of testdata/src in which TestRearranged leaves its programs")
)

func TestEveryCheckHasAShape(t *testing.T) {
	for _, c := range check.All() {
		if !slices.ContainsFunc(shapes, func(s shape) bool { return s.check == c.Name }) {
			t.Errorf("%s has no shape", c.Name)
		}
	}
}

// TestRearranged rewrites a wrong and a right case of each check in ways that keep its meaning: every
// move, random compositions of them, and noise. The verdict must not change.
func TestRearranged(t *testing.T) {
	b := &batch{parent: t, root: *keep}
	if b.root == "" {
		b.root = scratchModule(t)
	}
	for _, s := range shapes {
		t.Run(s.check, func(t *testing.T) {
			// Each check has its own stream, so that -run does not change what a seed gives.
			stream := fnv.New64()
			stream.Write([]byte(s.check))
			random := rand.New(rand.NewPCG(*seed, stream.Sum64()))

			var variants []variant
			for _, want := range []check.Level{s.level, check.Off} {
				var seen []string
				for _, p := range append(plans(random), noisyPlans(s, want != check.Off)...) {
					packages := p.apply(t, s, want != check.Off)
					text := strings.Join(packages, "\n// In the package inner:\n")
					if slices.Contains(seen, text) {
						continue // the case has nothing for this plan to move
					}
					seen = append(seen, text)
					v := variant{fmt.Sprintf("rearranged/%s/v%d", s.check, len(variants)), p, want, text}
					for depth, decls := range packages {
						writePackage(t, b.root, v.dir+strings.Repeat("/inner", depth), decls)
					}
					variants = append(variants, v)
				}
			}

			found := b.findings(t, "rearranged/"+s.check)
			for _, v := range variants {
				switch got := verdict(below(found, filepath.Join(b.root, v.dir)), s.check); {
				case v.plan.fails && got == v.want:
					t.Errorf("%v now passes; take it out of knownFailures", v.plan.noises)
				case !v.plan.fails && got != v.want:
					t.Errorf("%s, %v: got %s, want %s", filepath.Base(v.dir), v.plan, got, v.want)
					if testing.Verbose() {
						t.Log(v.text)
					}
				}
			}
		})
	}
}

// variant is one rearrangement of a case.
type variant struct {
	dir  string
	plan plan
	want check.Level
	text string
}

// move is a place that code can be moved into.
type move string

const (
	helper       move = "helper"
	method       move = "method"
	closure      move = "closure"
	deferred     move = "deferred"
	otherPackage move = "package"
)

var moves = []move{helper, method, closure, deferred, otherPackage}

// plan says how to rearrange a case. Moves are listed from the outside in.
type plan struct {
	write, change   []move
	inverted, early bool
	noises          []noise
	fails           bool // it is among the known failures
}

func (p plan) String() string {
	return fmt.Sprintf("write in %v, change in %v, inverted %t, early return %t, noise %q", p.write, p.change, p.inverted, p.early, p.noises)
}

func plans(random *rand.Rand) []plan {
	all := []plan{{}, {inverted: true}, {early: true}, {inverted: true, early: true}}
	for _, m := range moves {
		all = append(all, plan{write: []move{m}, change: []move{m}})
		if *singly {
			all = append(all, plan{write: []move{m}}, plan{change: []move{m}})
		}
	}
	some := func() []move {
		chain := make([]move, 1+random.IntN(3))
		for i := range chain {
			chain[i] = moves[random.IntN(len(moves))]
		}
		return chain
	}
	for range *rounds {
		all = append(all, plan{write: some(), change: some(), inverted: random.IntN(2) == 0, early: random.IntN(2) == 0})
	}
	return all
}

// noisyPlans returns a plan for each noise that is known to fail on a case, and one with all the others.
func noisyPlans(s shape, wrong bool) (all []plan) {
	inHelpers := func(fails bool, with ...noise) plan {
		return plan{write: []move{helper}, change: []move{helper}, noises: with, fails: fails}
	}
	var harmless []noise
	for _, n := range noises {
		_, fails := knownFailures[failure{s.check, n, wrong}]
		if fails || *singly {
			all = append(all, inHelpers(fails, n))
		}
		if !fails {
			harmless = append(harmless, n)
		}
	}
	return append(all, inHelpers(false, harmless...))
}

// apply returns the declarations of the case's package, and of each package nested in it.
func (p plan) apply(t *testing.T, s shape, wrong bool) []string {
	r, afterChange := &rearranger{packages: []string{""}, prefix: "Step"}, ""
	if slices.Contains(p.noises, renamed) {
		r.prefix = "EnsureUpToDate"
	}
	if slices.Contains(p.noises, event) {
		afterChange = "; " + recordEvent
	}
	body, err := template.New(s.check).Funcs(template.FuncMap{
		"wrong":  func() bool { return wrong },
		"write":  func(call string) string { return r.move(call, true, p.write, 0) },
		"change": func(statements string) string { return r.move(statements, false, p.change, 0) + afterChange },
		"branch": p.branch,
	}).Parse(s.body)
	var text strings.Builder
	if err == nil {
		err = body.Execute(&text, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	r.packages[0] = s.frame().around(text.String(), p.noises) + s.decls + r.packages[0]
	return applyRewrites(t, r.packages, p.noises)
}

// branch runs the statements in then if the condition holds. They must end in a return. Otherwise it returns nil.
func (p plan) branch(condition string, then ...string) string {
	first, second := strings.Join(then, ""), "return nil"
	if p.inverted {
		condition, first, second = "!("+condition+")", second, first
	}
	if p.early {
		return fmt.Sprintf("if %s {\n%s\n}\n%s", condition, first, second)
	}
	return fmt.Sprintf("if %s {\n%s\n} else {\n%s\n}", condition, first, second)
}

// rearranger collects the functions that moves create.
type rearranger struct {
	packages []string // declarations, by depth
	prefix   string   // of their names
	count    int
}

// move returns code that does what the given code does, from inside a chain of moves, for use in the
// package at the given depth. The code is an expression of type error, or else statements.
//
// Variables are passed by value, so the code must not assign to one, only through it.
func (r *rearranger) move(code string, expression bool, chain []move, depth int) string {
	if len(chain) == 0 {
		return code
	}
	qualifier := ""
	if chain[0] == otherPackage {
		qualifier = "inner."
		if depth++; depth == len(r.packages) {
			r.packages = append(r.packages, "")
		}
	}
	var args, params []string
	for _, v := range variables {
		if regexp.MustCompile(`(^|[^.\w"])` + v.name + `\b`).MatchString(code) {
			args, params = append(args, v.name), append(params, v.name+" "+v.typ)
		}
	}
	code = r.move(code, expression, chain[1:], depth)
	result, body := "", code
	if expression {
		result, body = "error", "return "+code
	}
	r.count++
	name := fmt.Sprint(r.prefix, r.count)

	switch chain[0] {
	case closure:
		return fmt.Sprintf("func() %s {\n%s\n}()", result, body)
	case deferred:
		if expression {
			return fmt.Sprintf("func() (err error) {\ndefer func() { err = %s }()\nreturn nil\n}()", code)
		}
		return fmt.Sprintf("func() {\ndefer func() {\n%s\n}()\n}()", code)
	case method:
		// The receiver holds the client, as a reconciler does.
		held := ""
		if i := slices.Index(args, "c"); i >= 0 {
			args, params = slices.Delete(args, i, i+1), slices.Delete(params, i, i+1)
			held, body = "c", "c := s.c\n"+body
		}
		r.packages[depth] += fmt.Sprintf("\ntype %s struct{ c client.Client }\n\nfunc (s *%[1]s) run(%s) %s {\n%s\n}\n", name, strings.Join(params, ", "), result, body)
		return fmt.Sprintf("(&%s{%s}).run(%s)", name, held, strings.Join(args, ", "))
	default:
		r.packages[depth] += fmt.Sprintf("\nfunc %s(%s) %s {\n%s\n}\n", name, strings.Join(params, ", "), result, body)
		return fmt.Sprintf("%s%s(%s)", qualifier, name, strings.Join(args, ", "))
	}
}
