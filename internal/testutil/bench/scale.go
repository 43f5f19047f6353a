//go:build unix

package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/conflictlint/conflictlint/internal/testutil/synth"
)

// shapes lists the ways in which a generated project grows. Sizes are such that starting up counts for little.
var shapes = []struct {
	name     string
	size     int
	generate func(n int) synth.Project
}{
	{"packages", 200, synth.Packages},
	{"imports", 100, synth.Imports},
	{"reconcilers", 500, synth.Reconcilers},
	{"functions", 500, synth.Functions},
	{"depth", 500, synth.Depth},
	{"layers", 500, synth.Layers},
	{"branches", 1000, synth.Branches},
	{"writes", 50, synth.Writes},
	{"helpers", 30, synth.Helpers},
}

// scale measures a tool with no cache on generated projects, and on ones that are ten times as large.
func (b *bench) scale(t *tool, wanted []string) error {
	fmt.Printf("generated projects, on %d cores, %s/%s\n\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	fmt.Println("| Shape | Size | CPU s | At 10x | Ratio | Peak MB | At 10x | Ratio |\n|---|--:|--:|--:|--:|--:|--:|--:|")
	found := 0
	for _, shape := range shapes {
		if !slices.Contains(wanted, shape.name) && !slices.Contains(wanted, "all") {
			continue
		}
		found++
		small, err := b.generated(t, shape.generate(shape.size))
		if err != nil {
			return fmt.Errorf("%s: %w", shape.name, err)
		}
		large, err := b.generated(t, shape.generate(10*shape.size))
		if err != nil {
			return fmt.Errorf("%s: %w", shape.name, err)
		}
		fmt.Printf("| %s | %d | %.2f | %.2f | %.1f | %d | %d | %.1f |\n", shape.name, shape.size,
			small.cpu.Seconds(), large.cpu.Seconds(), large.cpu.Seconds()/small.cpu.Seconds(),
			small.peak>>20, large.peak>>20, float64(large.peak)/float64(small.peak))
	}
	if found < len(wanted) {
		return fmt.Errorf("unknown shape among %q", wanted)
	}
	return nil
}

func (b *bench) generated(t *tool, p synth.Project) (m measurement, err error) {
	if b.dir, err = os.MkdirTemp(b.scratch, "project"); err == nil {
		err = p.Write(b.dir)
	}
	if err != nil {
		return m, err
	}
	return b.median(t, cold)
}
