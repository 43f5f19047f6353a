//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// tool is a command to measure.
type tool struct {
	title    string
	command  []string // without the patterns
	states   []string
	cacheVar string // the variable that names its cache
	compiles bool   // it needs the dependencies compiled

	cache string // the cache of its last run
}

const (
	defaultLinters = `version: "2"
`
	withPlugin = defaultLinters + `linters:
  enable: [conflictlint]
  settings:
    custom:
      conflictlint: {type: module}
`
)

func (b *bench) tools() (map[string]*tool, error) {
	bin, err := filepath.Abs(b.bin)
	if err != nil {
		return nil, err
	}
	all := []string{cold, compiled, unchanged, edited}
	flags := []string{fmt.Sprint("-tests=", b.tests), "-tags=" + b.tags}
	linter := func(path string) []string { return slices.Concat([]string{path}, flags) }
	tools := map[string]*tool{
		"list":         {title: "go list -deps", command: b.list(), states: []string{unchanged}},
		"reference":    {},
		"conflictlint": {title: "conflictlint", command: linter(filepath.Join(bin, "conflictlint")), states: all, cacheVar: "CONFLICTLINT_CACHE"},
		"staticcheck":  {title: "staticcheck", command: linter(filepath.Join(bin, "staticcheck")), states: all, cacheVar: "STATICCHECK_CACHE", compiles: true},
	}
	gate := *tools["conflictlint"]
	gate.title, gate.command = "conflictlint against "+b.base, slices.Concat(gate.command, []string{"-new-from-rev=" + b.base})
	tools["gate"] = &gate
	if b.reference != "" {
		path, err := filepath.Abs(b.reference)
		if err != nil {
			return nil, err
		}
		tools["reference"] = &tool{title: filepath.Base(path), command: linter(path), states: []string{cold, compiled}}
	}
	for _, setup := range []struct{ name, title, config string }{
		{"golangci-lint", "golangci-lint", defaultLinters},
		{"plugin", "golangci-lint with the plugin", withPlugin},
	} {
		config := filepath.Join(b.scratch, setup.name+".yml")
		if err := os.WriteFile(config, []byte(setup.config), 0o600); err != nil {
			return nil, err
		}
		tools[setup.name] = &tool{
			title: setup.title, states: all, cacheVar: "GOLANGCI_LINT_CACHE", compiles: true,
			command: []string{filepath.Join(bin, "golangci-lint"), "run", "--allow-parallel-runners", "--config", config, fmt.Sprint("--tests=", b.tests), "--build-tags=" + b.tags},
		}
	}
	return tools, nil
}

func (b *bench) list(flags ...string) []string {
	return append([]string{"go", "list", "-deps", fmt.Sprint("-test=", b.tests), "-tags=" + b.tags}, flags...)
}
