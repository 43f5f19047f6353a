//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/conflictlint/conflictlint/internal/testutil/synth"
)

// countWrites is the jq program with which people look for a loop.
const countWrites = `reduce (inputs | select(.stage == "ResponseComplete" and (.verb == "update" or .verb == "patch" or .verb == "create" or .verb == "delete"))
	| .objectRef | "\(.resource)/\(.namespace)/\(.name)") as $object ({}; .[$object] += 1)`

// audit measures "conflictlint audit" on a generated log and on a tenth of it, and jq on the whole.
func (b *bench) audit(linter *tool) error {
	audit := &tool{title: "conflictlint audit", command: []string{linter.command[0], "audit", "-no-source", "-log"}, cacheVar: linter.cacheVar}
	jq := &tool{title: "jq", command: []string{"jq", "-n", countWrites}}
	b.patterns = []string{filepath.Join(b.scratch, "audit.log")}

	fmt.Printf("a generated audit log, on %d cores, %s/%s\n\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	fmt.Println("| Tool | Log MB | CPU s | Wall s | Peak MB |\n|---|--:|--:|--:|--:|")
	for _, row := range []struct {
		megabytes int64
		tools     []*tool
	}{{b.logSize / 10, []*tool{audit}}, {b.logSize, []*tool{audit, jq}}} {
		log, err := os.Create(b.patterns[0])
		if err != nil {
			return err
		}
		if err := errors.Join(synth.AuditLog(log, row.megabytes<<20), log.Close()); err != nil {
			return err
		}
		for _, t := range row.tools {
			m, err := b.measure(t, "")
			if err != nil {
				return fmt.Errorf("%s: %w", t.title, err)
			}
			fmt.Printf("| %s | %d | %.2f | %.2f | %d |\n", t.title, row.megabytes, m.cpu.Seconds(), m.wall.Seconds(), m.peak>>20)
		}
	}
	return nil
}
