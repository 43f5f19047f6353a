package analyzers_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/conflictlint/conflictlint/internal/lint/config"
)

var (
	oddFirst = flag.Int("odd.first", 0, "the first seed of TestOddPrograms")
	oddSeeds = flag.Int("odd.seeds", 40, "how many programs TestOddPrograms writes")
	oddKeep  = flag.String("odd.keep", "", "a copy of testdata/src in which TestOddPrograms leaves its programs")
)

// TestOddPrograms lints valid programs that nobody would write, and asks only that the analysis does not fail.
// To search further: go test ./analyzers -run OddPrograms -odd.first 1000 -odd.seeds 500
func TestOddPrograms(t *testing.T) {
	root, rules := *oddKeep, readGrammar(t, "testdata/odd.txtar")
	if root == "" {
		root = scratchModule(t)
	}
	var patterns []string
	for seed := *oddFirst; seed < *oddFirst+*oddSeeds; seed++ {
		g := &generator{rules: rules, random: rand.New(rand.NewPCG(uint64(seed), 0))}
		dir, depth := fmt.Sprint("odd/seed", seed), 4+seed%5
		common := strings.Join(rules["common"], "\n") + "\n"
		writePackage(t, root, dir+"/inner", common+strings.ReplaceAll(g.expand("package", depth), "inner.", ""))
		writePackage(t, root, dir, common+g.expand("package", depth))
		if err := os.WriteFile(filepath.Join(root, dir, config.FileName), []byte(g.expand("settings", 1)), 0o666); err != nil {
			t.Fatal(err)
		}
		patterns = append(patterns, "./"+dir+"/...")
	}
	outcome, err := lint(t, root, patterns...)
	if err != nil {
		t.Fatal(err)
	}
	if outcome.Reconcilers == 0 || len(outcome.Findings) == 0 {
		t.Errorf("%d reconcilers and %d findings: the programs do not reach the checks", outcome.Reconcilers, len(outcome.Findings))
	}
}

// readGrammar returns the lines of each section of a txtar file.
func readGrammar(t *testing.T, file string) map[string][]string {
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	rules := map[string][]string{}
	for _, section := range archive.Files {
		rules[section.Name] = strings.FieldsFunc(string(section.Data), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	return rules
}

// generator writes random sentences of a grammar.
type generator struct {
	rules  map[string][]string
	random *rand.Rand
	serial int
}

var ruleName = regexp.MustCompile(`\$[a-z]+`)

// expand writes one rule. With no depth left, it takes a line that names no other rule.
func (g *generator) expand(rule string, depth int) string {
	lines := g.rules[rule]
	if depth == 0 {
		lines = slices.DeleteFunc(slices.Clone(lines), ruleName.MatchString)
	}
	g.serial++
	line := strings.ReplaceAll(lines[g.random.IntN(len(lines))], "$#", strconv.Itoa(g.serial))
	return ruleName.ReplaceAllStringFunc(line, func(name string) string { return g.expand(name[1:], depth-1) })
}
