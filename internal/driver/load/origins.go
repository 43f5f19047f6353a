package load

import (
	"go/build"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// FindOriginPatterns returns patterns for the directories of c.Past from which code has moved into a directory that
// one of patterns names and that had no Go files, or no module. Without them, renaming that directory would make
// all its code new. Code that moves into any other directory from outside patterns is new to them.
//
// pastFiles lists all the files of c.Past.
func (c Config) FindOriginPatterns(patterns []string, pastFiles iter.Seq[string]) (origins []string) {
	for _, pattern := range patterns {
		top, isRecursive := c.resolvePattern(pattern)
		isMatched := func(file string) bool {
			return filepath.Ext(file) == ".go" && (filepath.Dir(file) == top || isRecursive && within(top, file) && !crossesSkippedDirectory(top, filepath.Dir(file)))
		}
		if top == "" || !(Config{Dir: top, Past: c.Past}).IsTooNew() && containsFunc(pastFiles, isMatched) {
			continue
		}
		addedNames := map[string]bool{"go.mod": true}
		for file, text := range c.Past.Files {
			if text == nil && isMatched(file) {
				addedNames[filepath.Base(file)] = true
			}
		}
		for file, text := range c.Past.Files {
			if text != nil && addedNames[filepath.Base(file)] && !exists(file) && c.isOrigin(filepath.Dir(file), top) {
				// With a wildcard, the go command applies the ignore directives of go.mod.
				origins = append(origins, filepath.Join(filepath.Dir(file), "..."))
			}
		}
	}
	slices.Sort(origins)
	return slices.Compact(origins)
}

// resolvePattern returns the directory that pattern names today, or "" for an import path outside the main module.
func (c Config) resolvePattern(pattern string) (dir string, isRecursive bool) {
	path, isRecursive := strings.CutSuffix(filepath.ToSlash(c.respell(Toolchain{}, pattern)), "/...")
	switch {
	case filepath.IsAbs(path):
		return filepath.Clean(path), isRecursive
	case build.IsLocalImport(path):
		return filepath.Join(c.Dir, path), isRecursive
	}
	var present *Past
	goMod := present.nearest(c.Dir, "go.mod")
	g := Graph{modules: map[string]string{modfile.ModulePath(present.read(goMod)): filepath.Dir(goMod)}}
	return g.folderOf(path), isRecursive
}

// isOrigin reports whether the directory from was built as part of the code that the directory to now belongs to: a
// wildcard reached it, and it was in the same module or its module has moved with it.
func (c Config) isOrigin(from, to string) bool {
	if crossesSkippedDirectory(to, from) {
		return false
	}
	var present *Past
	oldGoMod, newGoMod := c.Past.nearest(from, "go.mod"), present.nearest(to, "go.mod")
	return oldGoMod == newGoMod || c.Past.read(newGoMod) == nil
}

// crossesSkippedDirectory reports whether the path from start to dir enters a directory that wildcards skip.
func crossesSkippedDirectory(start, dir string) bool {
	rel, err := filepath.Rel(start, dir)
	return err != nil || slices.ContainsFunc(strings.Split(rel, string(filepath.Separator)), func(name string) bool {
		return name != "." && name != ".." && isSkipped(name)
	})
}

func containsFunc(files iter.Seq[string], matches func(string) bool) bool {
	for file := range files {
		if matches(file) {
			return true
		}
	}
	return false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
