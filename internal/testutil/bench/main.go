//go:build unix

// Bench times conflictlint beside other linters on one checkout, and prints a Markdown table.
// "make bench" builds the linters and runs it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// The states in which a tool is measured, in order.
const (
	cold      = "cold"
	compiled  = "compiled"
	unchanged = "unchanged"
	edited    = "edited"
)

var states = map[string]string{
	cold:      "no caches",
	compiled:  "code compiled, no linter cache",
	unchanged: "nothing changed",
	edited:    "one file edited",
}

type bench struct {
	dir, bin, tags, edit, reference string
	shapes, base                    string
	tests                           bool
	count                           int
	logSize                         int64
	patterns, states                []string

	scratch string
	warm    string
	gocache string // holds the compiled code; empty for the user's own
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	b := new(bench)
	flag.StringVar(&b.dir, "dir", ".", "the checkout, with its modules downloaded")
	flag.StringVar(&b.bin, "bin", "bin", "the folder that holds the linters")
	flag.StringVar(&b.tags, "tags", "", "build tags")
	flag.BoolVar(&b.tests, "tests", true, "lint tests too")
	flag.StringVar(&b.edit, "edit", "", "a Go `file` in the checkout, for the edited state; the benchmark then works on a copy of the checkout")
	flag.StringVar(&b.reference, "reference", "", "another `program` that takes conflictlint's arguments, to be measured as the tool \"reference\"")
	flag.StringVar(&b.base, "base", "HEAD~1", "the git `revision` that the tool \"gate\" compares with")
	flag.StringVar(&b.shapes, "scale", "", "in place of a checkout, measure conflictlint on generated projects of these `shapes`, or all")
	flag.Int64Var(&b.logSize, "audit", 0, "in place of a checkout, measure conflictlint audit and jq on a generated log of so many `megabytes`")
	flag.IntVar(&b.count, "count", 1, "runs for each row, of which the median is shown; a cold run that compiles is made once")
	tools := flag.String("tools", "list,reference,conflictlint,staticcheck,golangci-lint,plugin", "the tools to measure")
	flag.StringVar(&b.warm, "warm", "", "tools to spare the cold state; those that compile use what an earlier one has compiled")
	wanted := flag.String("states", "cold,compiled,unchanged,edited", "the states to measure them in")
	flag.Parse()
	b.patterns, b.states = flag.Args(), strings.Split(*wanted, ",")
	if len(b.patterns) == 0 {
		b.patterns = []string{"./..."}
	}
	if err := b.run(strings.Split(*tools, ",")); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(names []string) (err error) {
	for _, state := range b.states {
		if states[state] == "" {
			return fmt.Errorf("unknown state %q", state)
		}
	}
	if b.scratch, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	tools, err := b.tools()
	if err != nil {
		return err
	}
	for _, name := range names {
		if _, ok := tools[name]; !ok {
			return fmt.Errorf("unknown tool %q", name)
		}
	}
	if b.logSize > 0 {
		return b.audit(tools["conflictlint"])
	}
	if b.shapes != "" {
		return b.scale(tools["conflictlint"], strings.Split(b.shapes, ","))
	}
	if b.edit != "" {
		checkout := filepath.Join(b.scratch, "checkout")
		if err := os.CopyFS(checkout, os.DirFS(b.dir)); err != nil {
			return err
		}
		b.dir = checkout
	}

	fmt.Printf("%s, -tests=%t, on %d cores, %s/%s\n\n", strings.Join(b.patterns, " "), b.tests, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	fmt.Println("| Tool | State | CPU s | Wall s | Peak MB |\n|---|---|--:|--:|--:|")
	for _, name := range names {
		t := tools[name]
		for _, state := range t.states {
			if !slices.Contains(b.states, state) || state == edited && b.edit == "" || state == cold && slices.Contains(strings.Split(b.warm, ","), name) {
				continue
			}
			m, err := b.median(t, state)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", t.title, states[state], err)
			}
			fmt.Printf("| %s | %s | %.2f | %.2f | %d |\n", t.title, states[state], m.cpu.Seconds(), m.wall.Seconds(), m.peak>>20)
		}
	}
	return nil
}
