// Package change relates two states of a project's source, to tell which findings a change has brought.
//
// It goes by declarations and not by files or lines, so code is recognised wherever it has moved. A function is the
// same in both states if it keeps its folder and name, or if it has gone from one state, arrived in the other, and
// reads much the same. Only the files that have changed or that hold a finding are read.
package change

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// Change is the difference between two states. It is not safe for concurrent use.
type Change struct {
	before, after *state
	profiles      map[*declaration]profile
}

// New returns the change between two states of the folder root. Each is given by the texts in which it differs from
// what is on disk, with nil for a file that it lacks.
func New(root string, before, after map[string][]byte) *Change {
	files := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	files = slices.DeleteFunc(files, func(file string) bool {
		return filepath.Ext(file) != ".go" || strings.Contains(filepath.ToSlash(strings.TrimPrefix(file, root)), "/vendor/")
	})
	slices.Sort(files)
	files = slices.Compact(files)
	return &Change{newState(before, files), newState(after, files), map[*declaration]profile{}}
}

// state is the source on one side of a change.
type state struct {
	texts map[string][]byte
	files map[string][]*declaration // those that have been read

	// These cover only the changed files.
	changed []*declaration
	byID    map[id][]*declaration
	names   map[string]int // how often each is declared
}

func newState(texts map[string][]byte, changed []string) *state {
	s := &state{texts: texts, files: map[string][]*declaration{}, byID: map[id][]*declaration{}, names: map[string]int{}}
	for _, file := range changed {
		for _, d := range s.read(file) {
			d.inChangedFile = true
			s.changed, s.byID[d.id] = append(s.changed, d), append(s.byID[d.id], d)
			for _, name := range d.declares {
				s.names[name]++
			}
		}
	}
	return s
}

func (s *state) read(file string) []*declaration {
	if _, done := s.files[file]; !done {
		text, differs := s.texts[file]
		if !differs {
			text, _ = os.ReadFile(file) // one that is not there declares nothing
		}
		s.files[file] = parse(file, text)
	}
	return s.files[file]
}

// around returns the declaration that holds a place. For a place outside all, it is an empty one that stands for the file.
func (s *state) around(pos source.Pos) *declaration {
	for _, d := range s.read(pos.File) {
		if d.holds(pos.Line) {
			return d
		}
	}
	return &declaration{id: id{dir: pos.File}}
}

// lacks reports whether a declaration of the other state has no namesake in s.
func (s *state) lacks(d *declaration) bool { return d.inChangedFile && s.byID[d.id] == nil }

// alike is the similarity from which two pieces of code count as one that was edited.
const alike = 0.5

// corresponds reports whether a declaration has become another.
func (c *Change) corresponds(old, now *declaration) bool {
	return old.id == now.id || c.after.lacks(old) && c.before.lacks(now) && c.similarity(old, now) >= alike
}

// counterpart returns what stands for a declaration in the other state, or nil.
func (c *Change) counterpart(d *declaration, own, other *state) (best *declaration) {
	if !d.inChangedFile {
		return d
	}
	candidates, score := other.byID[d.id], 0.0
	if candidates == nil {
		candidates, score = slices.DeleteFunc(slices.Clone(other.changed), func(e *declaration) bool { return !own.lacks(e) }), alike
	}
	for _, e := range candidates {
		if s := c.similarity(d, e); s > score || s == score && best == nil {
			best, score = e, s
		}
	}
	return best
}

// similarity compares what two declarations do, whatever they call their variables and the things that were renamed.
func (c *Change) similarity(a, b *declaration) float64 { return c.profile(a).similarity(c.profile(b)) }

func (c *Change) profile(d *declaration) profile {
	if c.profiles[d] == nil {
		words := d.outline()
		for i, word := range words {
			if (c.before.names[word] == 0) != (c.after.names[word] == 0) {
				words[i] = "_"
			}
		}
		c.profiles[d] = profileOf(words)
	}
	return c.profiles[d]
}

var identifier = regexp.MustCompile(`[\pL\pN_]+`)

// sameNames reports whether two spellings of a call, a field or a type differ at most in names that the change has replaced.
func (c *Change) sameNames(old, now string) bool {
	return old == now || slices.EqualFunc(identifier.FindAllString(old, -1), identifier.FindAllString(now, -1), func(old, now string) bool {
		return old == now || c.isRenamed(old, now)
	})
}

// isRenamed reports whether the change has taken away a declaration of one name, and added a like one of the other.
func (c *Change) isRenamed(old, now string) bool {
	if c.after.names[old] >= c.before.names[old] || c.after.names[now] <= c.before.names[now] {
		return false
	}
	gone, arrived := c.before.functions(old), c.after.functions(now)
	return gone == nil || arrived == nil || slices.ContainsFunc(gone, func(g *declaration) bool {
		return slices.ContainsFunc(arrived, func(a *declaration) bool { return c.corresponds(g, a) })
	})
}

// functions returns the functions and methods of a name in the changed files.
func (s *state) functions(name string) (found []*declaration) {
	for _, d := range s.changed {
		if d.callName == name {
			found = append(found, d)
		}
	}
	return found
}
