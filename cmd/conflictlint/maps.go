package main

import (
	"cmp"
	"flag"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/output"
	"github.com/conflictlint/conflictlint/internal/output/kindmap"
)

// savedMaps is the value of -maps.
type savedMaps []*kindmap.Map

// read reads a list of files, so that a bad one is told of before the wait.
func (s *savedMaps) read(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		m, err := kindmap.Read(name)
		if err != nil {
			return err
		}
		*s = append(*s, m)
	}
	return nil
}

func (s savedMaps) addTo(m *kindmap.Map) *kindmap.Map {
	for _, saved := range s {
		m.Add(saved)
	}
	return m
}

// mapsFlag adds -maps, whose controllers count as rivals.
func (c *command) mapsFlag(set *flag.FlagSet) *savedMaps {
	saved := new(savedMaps)
	set.Func("maps", "comma-separated `list` of other repositories' maps, as \"map -format json\" saves them", func(list string) error {
		err := saved.read(list)
		c.options.Rivals = saved.addTo(kindmap.Empty()).Rivals()
		return err
	})
	return saved
}

// mapFlags returns the flags of a subcommand that works on the map.
func (c *command) mapFlags() (*flag.FlagSet, *savedMaps) {
	set := c.flags()
	set.Bool("tests", false, "accepted so that the same arguments serve as for linting; test code is never on the map")
	return set, c.mapsFlag(set)
}

// hasSource reports whether there are packages to analyse: the user has named some, or works in a module or a workspace.
func (c *command) hasSource() bool {
	dir, _ := workingDir()
	_, noWorkspace := os.Stat("go.work")
	return c.named || c.options.AllModules || noWorkspace == nil || importPath(dir) != ""
}

// survey returns the map of the packages, if they are wanted, and of some saved maps.
func (c *command) survey(ofPackages bool, saved *savedMaps) (*kindmap.Map, *output.Report) {
	if !ofPackages {
		return saved.addTo(kindmap.Empty()), &output.Report{Outcome: new(driver.Outcome)}
	}
	c.options.Inventory, c.overrides.NoBaseline, c.overrides.Strict = true, true, "false"
	r := c.analyse()
	source := cmp.Or(importPath(r.Dir), filepath.Base(r.Dir))
	return saved.addTo(kindmap.New(&r.Inventory, r.Findings, r.Dir, source)), r
}

// importPath returns that of a folder in a module, or "".
func importPath(dir string) string {
	if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
		return modfile.ModulePath(text)
	}
	if parent := filepath.Dir(dir); parent != dir {
		if above := importPath(parent); above != "" {
			return path.Join(above, filepath.Base(dir))
		}
	}
	return ""
}

// closeSurvey says what the map rests on, and returns the status: the given one, unless something went wrong.
func (c *command) closeSurvey(r *output.Report, err error, status int) int {
	if err != nil {
		addError(r, err)
	}
	output.ClosingMap(c.stderr, r)
	if len(r.Errors) > 0 {
		return exitTrouble
	}
	return status
}
