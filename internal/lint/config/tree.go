package config

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
)

// Tree holds all settings that apply in a workspace or module, for drivers that need a cache key before
// they know the packages.
type Tree struct {
	Top    *Settings // those of the root folder
	root   string
	nested []*Settings
}

// Tree returns the settings of the workspace or module that holds dir.
func (r *Resolver) Tree(dir string) *Tree {
	t := &Tree{root: dir}
	if marker := cmp.Or(nearest(dir, "go.work"), nearest(dir, "go.mod")); marker != "" {
		t.root = filepath.Dir(marker)
	}
	t.Top = r.For(t.root, true)
	if r.top.config != "" {
		return t
	}
	// The trailing separator makes the walk enter a root that is a symbolic link. It cannot fail:
	// a folder that cannot be read holds no package that could be analysed.
	start := t.root + string(filepath.Separator)
	_ = filepath.WalkDir(start, func(name string, d fs.DirEntry, _ error) error {
		if d == nil || name == start {
			return nil
		}
		switch base := d.Name(); {
		case d.IsDir() && (base[0] == '.' || base == "vendor" || base == "node_modules" || strings.Contains(base, "@v")):
			return fs.SkipDir
		case IsFileName(base) && filepath.Dir(name) != t.root:
			t.nested = append(t.nested, r.load(name, true))
		}
		return nil
	})
	return t
}

// Hash identifies all settings and baselines in the tree.
func (t *Tree) Hash() string {
	parts := []string{t.Top.hash}
	for _, s := range t.nested {
		parts = append(parts, s.hash)
	}
	return digest(parts...)
}

// FactsHash identifies only what facts depend on, so that a change of a level or of the baseline does not
// cost the facts of every dependency. Facts hold absolute file names, so that includes the root.
func (t *Tree) FactsHash() string {
	read := func(s *Settings) string { return fmt.Sprintf("%q %q", s.Helpers, s.SharedKinds) }
	parts := []string{t.root, read(t.Top)}
	for _, s := range t.nested {
		parts = append(parts, s.File, read(s))
	}
	return digest(parts...)
}
