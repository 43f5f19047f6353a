// Package linter runs the conflictlint command that `make build` has made.
package linter

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Module is the import path of the proof's module.
const Module = "github.com/conflictlint/conflictlint/proof"

// Made is the folder of that module for code that the proof writes. The pattern ./... leaves it out, and so does git.
const Made = "_made"

// Root returns the folder of the proof's module.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Dir(filepath.Dir(file))
}

// Command prepares a run of conflictlint in a folder.
func Command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(Root(), "..", "bin", "conflictlint"), args...)
	cmd.Dir = dir
	return cmd
}

// Finding is what one check says of one line.
type Finding struct {
	Check, Level, File, Message string
	Line                        int
	Fix                         string
	Also                        []Finding
}

func (f Finding) String() string { return f.Check + " " + f.Level }

// Fails reports whether the finding fails a run with the default settings.
func (f Finding) Fails() bool { return f.Level != "note" }

// Run lints the packages at and below dir. It returns the findings by folder, relative to dir, with those that are
// folded into another beside it.
func Run(dir string, flags ...string) (map[string][]Finding, error) {
	cmd := Command(dir, append(flags, "-format=json", "-fail-on=never", "./...")...)
	var problems strings.Builder
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("run conflictlint, which `make build` makes: %w\n%s", err, &problems)
	}
	var report struct{ Findings []Finding }
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, err
	}
	byFolder := map[string][]Finding{}
	for _, entry := range report.Findings {
		for _, f := range append(entry.Also, entry) {
			folder := filepath.ToSlash(filepath.Dir(f.File))
			byFolder[folder] = append(byFolder[folder], f)
		}
	}
	return byFolder, nil
}
