package load

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// Past is an earlier state of a folder, told by how it differs from what is on disk. It is listed in place, through the
// go command's overlay, so a package that has not changed has the same paths and the same cache key. A nil one is the present.
type Past struct {
	Root  string
	Files map[string][]byte // by absolute path; nil for a file that did not exist
}

// IsInput reports whether a file's name is one that can bear on a listing or on types.
func IsInput(file string) bool {
	return slices.Contains([]string{".go", ".h", ".c", ".mod", ".sum", ".work"}, filepath.Ext(file)) || filepath.Base(file) == vendorList
}

const vendorList = "modules.txt"

// isVendorOutOfStep reports whether a listing failed because the vendor folder does not fit go.mod. One that git ignores
// has no past, and fits only today's.
func isVendorOutOfStep(err error) bool {
	return err != nil && strings.Contains(err.Error(), "inconsistent vendoring")
}

func (p *Past) changes() map[string][]byte {
	if p == nil {
		return nil
	}
	return p.Files
}

// read returns the text that a file had, or nil.
func (p *Past) read(file string) []byte {
	text, changed := p.changes()[file]
	if !changed {
		text, _ = os.ReadFile(file) // the go command reports one that cannot be read
	}
	return text
}

// nearest returns the file of a name that was in dir or above it, or "".
func (p *Past) nearest(dir, name string) string {
	for ; p.read(filepath.Join(dir, name)) == nil; dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return filepath.Join(dir, name)
}

// needsStandIn reports whether an overlay cannot show the past from dir. The go command has to start in a real folder,
// and reads the list of vendored modules and the ignore directives of go.mod straight from disk.
func (p *Past) needsStandIn(dir string) bool {
	if _, err := os.Stat(dir); err != nil {
		return true
	}
	var present *Past
	for file, text := range p.Files {
		name := filepath.Base(file)
		if name == vendorList || name == "go.mod" && text != nil && !slices.Equal(parseIgnoredPaths(text), parseIgnoredPaths(present.read(file))) {
			return true
		}
	}
	return false
}

// parseIgnoredPaths returns the paths of the ignore directives in the text of a go.mod file.
func parseIgnoredPaths(text []byte) (paths []string) {
	file, err := modfile.ParseLax("go.mod", text, nil)
	if err != nil {
		return nil // the go command reports it
	}
	for _, ignore := range file.Ignore {
		paths = append(paths, ignore.Path)
	}
	return paths
}

// stage holds the files through which the go command sees a Past.
type stage struct {
	*Past
	dir string
	// standIn takes the place of Root for the go command, and is Root itself where that works. Otherwise it holds only
	// folders and lists of modules, and the overlay fills it with the sources.
	standIn string
	mirror  string // the directory that stands for the root of the file system above standIn; empty if that is Root
}

func newStage(p *Past, from string) (*stage, error) {
	dir, err := os.MkdirTemp("", "conflictlint")
	if err != nil {
		return nil, err
	}
	s := &stage{Past: p, dir: dir, standIn: p.Root}
	if !p.needsStandIn(from) {
		return s, nil
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return s, err
	}
	s.mirror = filepath.Join(dir, "root")
	s.standIn = s.toMirrorPath(p.Root)
	if err := os.MkdirAll(s.shown(from), 0o700); err != nil {
		return s, err
	}
	s.linkSiblings()
	return s, nil
}

func (s *stage) toMirrorPath(path string) string {
	return filepath.Join(s.mirror, path[len(filepath.VolumeName(path)):])
}

// linkSiblings links all that is outside Root into the mirror, so that relative paths in go.mod and go.work resolve.
// It ignores errors: if the go command needs a link that is missing, it says so.
func (s *stage) linkSiblings() {
	for dir := s.Root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(filepath.Dir(dir))
		for _, entry := range entries {
			if sibling := filepath.Join(filepath.Dir(dir), entry.Name()); sibling != dir {
				_ = os.Symlink(sibling, s.toMirrorPath(sibling))
			}
		}
	}
}

// shown returns the path by which the go command knows a folder, a file or a pattern.
func (s *stage) shown(path string) string {
	if s == nil || !filepath.IsAbs(path) || !within(s.Root, path) {
		return path
	}
	return s.standIn + strings.TrimPrefix(path, s.Root)
}

// restore puts the true paths back into what the go command has printed, as text or as JSON.
func (s *stage) restore(out []byte) []byte {
	if s == nil || s.standIn == s.Root {
		return out
	}
	inJSON := func(path string) []byte {
		quoted, _ := json.Marshal(path) // a string always has an encoding
		return quoted[1 : len(quoted)-1]
	}
	volume := filepath.VolumeName(s.Root)
	return bytes.ReplaceAll(bytes.ReplaceAll(out, inJSON(s.mirror), inJSON(volume)), []byte(s.mirror), []byte(volume))
}

// overlay writes the files, and returns the flags that bring them into a listing. A module cache inside the repository
// stays as it is.
func (s *stage) overlay(t Toolchain) ([]string, error) {
	replace := map[string]string{}
	for i, file := range s.files() {
		text, changed := s.Files[file]
		var err error
		switch shown := s.shown(file); {
		case within(t.GOMODCACHE, file):
		case changed && text == nil:
			replace[shown] = ""
		case shown != file && slices.Contains([]string{"go.mod", vendorList}, filepath.Base(file)):
			err = cmp.Or(os.MkdirAll(filepath.Dir(shown), 0o700), os.WriteFile(shown, s.read(file), 0o600))
		case changed:
			replace[shown] = filepath.Join(s.dir, fmt.Sprint(i))
			err = os.WriteFile(replace[shown], text, 0o600)
		default:
			replace[shown] = file
			err = os.MkdirAll(filepath.Dir(shown), 0o700) // cgo runs there
		}
		if err != nil {
			return nil, err
		}
	}
	file := filepath.Join(s.dir, "overlay.json")
	text, err := json.Marshal(struct{ Replace map[string]string }{replace})
	flags := []string{"-overlay=" + file}
	if strings.Contains(t.GOFLAGS, "-mod=mod") {
		flags = append(flags, "-mod=readonly") // or the go command would fit today's go.mod to the old code
	}
	return flags, cmp.Or(err, os.WriteFile(file, text, 0o600))
}

// files returns those that the go command would not find by itself.
func (s *stage) files() []string {
	files := slices.Collect(maps.Keys(s.Files))
	if s.standIn == s.Root {
		return files
	}
	_ = filepath.WalkDir(s.Root, func(path string, entry fs.DirEntry, err error) error {
		_, changed := s.Files[path]
		switch {
		case err != nil: // what cannot be read cannot be imported
		case entry.IsDir() && path != s.Root && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case !entry.IsDir() && !changed && IsInput(path):
			files = append(files, path)
		}
		return nil
	})
	return files
}
