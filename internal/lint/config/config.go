// Package config parses, validates and hashes settings.
//
// A driver of our own makes one [Resolver] from its flags, calls [Resolver.For] for each package before
// analysis, stops if [Settings.Err] is set, puts [Settings.Hash] into the package's cache key, and hands
// the Settings over as the result of [Analyzer]. Other drivers run Analyzer, after [Use] if they have
// overrides, and put [Tree.Hash] into their cache keys.
package config

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// FileName is the name of the settings file.
const FileName = ".conflictlint.yaml"

// Analyzer yields the *Settings of each package. It never fails, because some drivers hide the errors
// of analyzers: see Settings.Err.
var Analyzer = &analysis.Analyzer{
	Name:             "conflictlintconfig",
	Doc:              "find the settings that apply to a package",
	ResultType:       reflect.TypeFor[*Settings](),
	RunDespiteErrors: true,
	Run: func(pass *analysis.Pass) (any, error) {
		dir, version := source.Dir(pass), ""
		if pass.Module != nil {
			version = pass.Module.Version
		}
		return current.Load().For(dir, Own(dir, pass.Pkg.Path(), version)), nil
	},
}

var current atomic.Pointer[Resolver]

func init() { Use(new(Resolver)) }

// Use makes Analyzer take its settings from r.
func Use(r *Resolver) { current.Store(r) }

// Own reports whether the package in dir, with the given import path and module version, is the user's
// own: it has no module version, and lies in neither a vendor folder nor the module cache.
func Own(dir, path, version string) bool {
	if dir == "" || version != "" {
		return false
	}
	// Not every driver knows the versions of vendored modules, and old go commands tell vet tools none.
	dir = filepath.ToSlash(dir)
	if strings.Contains("/"+path, "/vendor/") || strings.HasSuffix(dir, "/vendor/"+path) {
		return false
	}
	_, cached, ok := strings.Cut(dir, "/pkg/mod/")
	return !ok || !slices.ContainsFunc(strings.Split(cached, "/"), func(e string) bool { return strings.Contains(e, "@v") })
}
