package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/lint/suggest"
)

// selectors are the kinds and paths that settings name, each with its place, so that misspelt ones can be found.
type selectors struct {
	kinds []Name
	paths []pathName
}

type pathName struct {
	Name
	dir string // which it is relative to
}

// Unmatched returns a remark on each kind in the settings that is none of the given kinds, and on each path
// that matches nothing on disk. The nearest path is sought among the given files and their folders.
func (s *Settings) Unmatched(kinds, files []string) []string {
	var remarks []string
	for _, n := range s.selectors.kinds {
		if !slices.ContainsFunc(kinds, func(kind string) bool { return kindname.Matches(n.Name, kind) }) {
			var names []string
			for _, kind := range kinds {
				names = append(names, kindname.Spellings(kind)...)
			}
			remarks = append(remarks, fmt.Sprintf("%s: the kind %q matches nothing in these packages%s", n.Place, n.Name, suggest.Hint(n.Name, names)))
		}
	}
	for _, n := range s.selectors.paths {
		if !n.coversAny(n.Name.Name, files) && !n.exists() {
			remarks = append(remarks, fmt.Sprintf("%s: the path %q matches no file or folder%s", n.Place, n.Name.Name, n.hint(files)))
		}
	}
	return remarks
}

func (n pathName) coversAny(pattern string, files []string) bool {
	return slices.ContainsFunc(files, rule{dir: n.dir, paths: []string{pattern}}.covers)
}

func (n pathName) exists() bool {
	base, pattern := doublestar.SplitPattern(n.Name.Name)
	stop := func(string, fs.DirEntry) error { return fs.ErrExist }
	return errors.Is(doublestar.GlobWalk(os.DirFS(filepath.Join(n.dir, base)), pattern, stop, doublestar.WithNoFollow()), fs.ErrExist)
}

func (n pathName) hint(files []string) string {
	// Unlike in .gitignore, a pattern with no slash holds only beside the settings file.
	if anywhere := "**/" + n.Name.Name; doublestar.MatchUnvalidated("*[*?]*", n.Name.Name) && n.coversAny(anywhere, files) {
		return suggest.Hint(n.Name.Name, []string{anywhere})
	}
	var names []string
	for _, file := range files {
		if rel, err := filepath.Rel(n.dir, file); err == nil {
			for p := filepath.ToSlash(rel); p != "."; p = path.Dir(p) {
				names = append(names, p)
			}
		}
	}
	slices.Sort(names)
	return suggest.Hint(n.Name.Name, slices.Compact(names))
}
