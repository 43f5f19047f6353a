package load

import (
	"cmp"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// Listing is one call of the go command, which sees one module or one workspace.
type Listing struct {
	Config
	Patterns []string
	optional []string
}

// IsOptional reports whether a pattern may match nothing: a module, or a folder of modules, need not have packages of its own.
func (l *Listing) IsOptional(pattern string) bool { return slices.Contains(l.optional, pattern) }

// ByModule shares patterns out among the modules that they reach, nested ones included, with one listing for all
// members of a workspace. It also returns the folders of the nested modules that it was told to leave out.
func (c Config) ByModule(patterns []string, leaveOut func(dir string) bool) (listings []*Listing, leftOut []string) {
	add := func(dir, pattern string, optional bool) {
		l := &Listing{Config: c.forModuleOf(dir)}
		if i := slices.IndexFunc(listings, func(other *Listing) bool { return other.Dir == l.Dir && other.alone == l.alone }); i >= 0 {
			l = listings[i]
		} else {
			listings = append(listings, l)
		}
		l.Patterns = append(l.Patterns, pattern)
		if optional {
			l.optional = append(l.optional, pattern)
		}
	}
	for _, pattern := range patterns {
		if !filepath.IsAbs(pattern) && !build.IsLocalImport(filepath.ToSlash(pattern)) {
			add(c.Dir, pattern, false)
			continue
		}
		if pattern = c.respell(Toolchain{}, pattern); !filepath.IsAbs(pattern) {
			pattern = filepath.Join(c.Dir, pattern)
		}
		top, wild := strings.CutSuffix(pattern, string(filepath.Separator)+"...")
		var nested []string
		if wild {
			nested = c.modulesBelow(top)
		}
		if len(nested) == 0 || c.Past.nearest(top, "go.mod") != "" {
			add(top, pattern, len(nested) > 0)
		}
		for _, dir := range nested {
			if leaveOut(dir) {
				leftOut = append(leftOut, dir)
			} else {
				add(dir, filepath.Join(dir, "..."), true)
			}
		}
	}
	return listings, leftOut
}

// forModuleOf returns the configuration that lists the module around dir.
func (c Config) forModuleOf(dir string) Config {
	file := c.Past.nearest(dir, "go.mod")
	if file == "" {
		return c
	}
	c.Dir = filepath.Dir(file)
	if workspace := cmp.Or(os.Getenv("GOWORK"), c.Past.nearest(c.Dir, "go.work")); c.isMember(workspace) {
		c.Dir = filepath.Dir(workspace)
	} else {
		c.alone = true
	}
	return c
}

// isMember reports whether a go.work file uses the module in c.Dir.
func (c Config) isMember(file string) bool {
	if !filepath.IsAbs(file) {
		return false
	}
	workspace, err := modfile.ParseWork(file, c.Past.read(file), nil)
	if err != nil {
		return true // so that the go command says what is wrong with it
	}
	return slices.ContainsFunc(workspace.Use, func(use *modfile.Use) bool {
		return filepath.Clean(use.Path) == c.Dir || filepath.Join(filepath.Dir(file), use.Path) == c.Dir
	})
}

// modulesBelow returns the folders of the modules that are nested in top, sorted.
func (c Config) modulesBelow(top string) []string {
	dirs, _ := walk(top)
	for file := range c.Past.changes() {
		dir := filepath.Dir(file)
		if filepath.Base(file) == "go.mod" && dir != top && within(top, dir) && !crossesSkippedDirectory(top, dir) {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	return slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool { return c.Past.read(filepath.Join(dir, "go.mod")) == nil })
}

// IsTooNew reports whether c lists a past in which its folder was in no module yet, though it is now.
func (c Config) IsTooNew() bool {
	var present *Past
	hasModules := func(p *Past) bool { return p.nearest(c.Dir, "go.mod") != "" || p.nearest(c.Dir, "go.work") != "" }
	return hasModules(present) && !hasModules(c.Past)
}
