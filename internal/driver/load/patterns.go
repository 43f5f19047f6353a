package load

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// root returns the folder of the workspace or the main module, or "" if there is neither.
func (t Toolchain) root() string {
	for _, file := range []string{t.GOWORK, t.GOMOD} {
		if filepath.IsAbs(file) && file != os.DevNull {
			return filepath.Dir(file)
		}
	}
	return ""
}

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// respell resolves the symbolic links by which an absolute pattern reaches the project, since the go command
// compares folders by their spelling. Links inside the project stay: they are part of import paths.
func (c *Config) respell(t Toolchain, pattern string) string {
	if !filepath.IsAbs(pattern) {
		return pattern
	}
	root, volume := cmp.Or(t.root(), c.Dir), filepath.VolumeName(pattern)
	path := volume + string(filepath.Separator)
	for name := range strings.SplitSeq(filepath.Clean(pattern[len(volume):]), string(filepath.Separator)) {
		inside := within(root, path)
		path = filepath.Join(path, name)
		if target, err := filepath.EvalSymlinks(path); err == nil && !inside && !strings.Contains(name, "...") {
			path = target
		}
	}
	return path
}

// trees returns the folders of which patterns such as "./..." and "example.com/op/..." take in all.
func (c *Config) trees(g *Graph, patterns []string) []string {
	var tops []string
	for _, pattern := range patterns {
		switch top, wild := strings.CutSuffix(filepath.ToSlash(pattern), "/..."); {
		case !wild:
		case filepath.IsAbs(top):
			tops = append(tops, filepath.Clean(top))
		case strings.HasPrefix(top, "."):
			tops = append(tops, filepath.Join(c.Dir, top))
		default:
			if dir := g.folderOf(top); dir != "" {
				tops = append(tops, dir)
			}
		}
	}
	slices.Sort(tops)
	return slices.Compact(tops)
}

// folderOf returns where a package lies, or would lie, in the user's modules. It returns "" for a path outside them.
func (g *Graph) folderOf(path string) (dir string) {
	nearest := ""
	for module, root := range g.modules {
		if rest, ok := strings.CutPrefix(path+"/", module+"/"); ok && len(module) > len(nearest) {
			nearest, dir = module, filepath.Join(root, rest)
		}
	}
	return dir
}
