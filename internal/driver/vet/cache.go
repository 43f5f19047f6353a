package vet

import (
	"encoding/json"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/lint/config"
)

// reportAnyway asks for the findings of an own package that go vet wants only the facts of.
//
// go vet caches both kinds of run under one key. Without this, "go vet ./a" would leave an empty result
// for each package that a imports, and a later "go vet ./..." would pass them unread.
func reportAnyway(cfgFile string) error {
	data, err := os.ReadFile(cfgFile)
	if err != nil {
		return err
	}
	var unit struct {
		Dir, ImportPath, ModuleVersion string
		Stdout                         string
		VetxOnly                       bool
	}
	var all map[string]json.RawMessage // keeps the fields of any release of Go
	for _, into := range []any{&unit, &all} {
		if err := json.Unmarshal(data, into); err != nil {
			return fmt.Errorf("%s: %w", cfgFile, err)
		}
	}
	// Releases that give no Stdout cache no findings, and so never mistake one kind of run for the other.
	if !unit.VetxOnly || unit.Stdout == "" || fixing() || !config.Own(unit.Dir, unit.ImportPath, unit.ModuleVersion) || standard(unit.Dir) {
		return nil
	}
	// A package with tests of its own is vetted together with them, under another key.
	if pkg, err := build.ImportDir(unit.Dir, 0); err == nil && len(pkg.TestGoFiles) > 0 {
		return nil
	}
	all["VetxOnly"] = json.RawMessage("false")
	if data, err = json.Marshal(all); err != nil {
		return err
	}
	return os.WriteFile(cfgFile, data, 0o600)
}

// fixing reports whether go vet applies fixes, which must stay within the packages that the user named.
func fixing() bool { return slices.Contains(os.Args, "-fix") }

// standard reports whether dir is in the standard library. The go command gives its tools GOROOT.
func standard(dir string) bool {
	return strings.HasPrefix(dir, filepath.Join(os.Getenv("GOROOT"), "src")+string(filepath.Separator))
}
