package config

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/conflictlint/conflictlint/internal/lint/baseline"
)

// Overrides are settings from a driver's flags, as the user typed them. They win over the files.
// Paths are relative to the working directory.
type Overrides struct {
	Config     string // the settings file for all packages, in place of the nearest
	Enable     string // comma-separated analyzers and checks: only these run, even if a file switches them off
	Disable    string // likewise: these do not run
	FailOn     string
	Strict     string // "true" or "false"
	Baseline   string
	NoBaseline bool // read no baseline, as when one is being written

	// Inline holds golangci-lint's settings for the plugin: those of a file, and "config".
	Inline any
}

// Resolver finds the settings of packages. The zero value has no overrides. It is safe for concurrent
// use, and notices when a file changes.
type Resolver struct {
	top             layer
	enable, disable []string
	noBaseline      bool
	digest          string // of the overrides

	mu    sync.Mutex
	cache map[cacheKey]cached
}

type cacheKey struct {
	file string
	own  bool
}

type cached struct {
	settings *Settings
	inputs   []input
}

// input is a file as it was when it was read.
type input struct {
	name string
	info fs.FileInfo // nil if it was missing
}

func (in input) changed() bool {
	now, err := os.Stat(in.name)
	if err != nil || in.info == nil {
		return (err != nil) != (in.info == nil)
	}
	return !os.SameFile(now, in.info) || now.Size() != in.info.Size() || !now.ModTime().Equal(in.info.ModTime())
}

// NewResolver checks the overrides, and the files that they name.
func NewResolver(o Overrides) (*Resolver, error) {
	wd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	r := &Resolver{noBaseline: o.NoBaseline, digest: digest(fmt.Sprintf("%#v", o))}
	if o.Inline != nil {
		top, err := parseInline("linters.settings.custom.conflictlint.settings", wd, o.Inline)
		if err != nil {
			return nil, err
		}
		r.top = *top
	}
	abs := func(name string) string {
		if name == "" || filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(wd, name)
	}
	r.top.config = cmp.Or(abs(o.Config), r.top.config)
	r.top.baseline = cmp.Or(abs(o.Baseline), r.top.baseline)
	if o.FailOn != "" {
		if r.top.failOn, err = lookup("level", failLevels, o.FailOn); err != nil {
			return nil, fmt.Errorf("-fail-on: %w", err)
		}
	}
	if o.Strict != "" {
		strict, err := strconv.ParseBool(o.Strict)
		if err != nil {
			return nil, fmt.Errorf("-strict: %q is neither true nor false", o.Strict)
		}
		r.top.strict = &strict
	}
	if r.enable, err = checkNames(o.Enable); err != nil {
		return nil, fmt.Errorf("-enable: %w", err)
	}
	if r.disable, err = checkNames(o.Disable); err != nil {
		return nil, fmt.Errorf("-disable: %w", err)
	}
	if err := r.load(r.top.config, true).Err; err != nil {
		return nil, err
	}
	return r, nil
}

func checkNames(list string) ([]string, error) {
	names := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	for _, name := range names {
		if err := CheckName(name); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// For returns the settings of the package in dir. The result is never nil; see Settings.Err.
//
// No file is looked for on behalf of a package that is not the user's own, and its helpers are always the
// defaults, so its facts are the same in every driver and every project.
func (r *Resolver) For(dir string, own bool) *Settings {
	file := r.top.config
	if file == "" && own {
		file = nearest(dir, FileName, misnamed)
	}
	return r.load(file, own)
}

// misnamed is looked for only so that it is not passed over in silence.
const misnamed = ".conflictlint.yml"

// IsFileName reports whether a file of that name is taken for settings.
func IsFileName(name string) bool { return name == FileName || name == misnamed }

// nearest returns the first of the named files in dir or above it, or "".
func nearest(dir string, names ...string) string {
	for {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return filepath.Join(dir, name)
			}
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

func (r *Resolver) load(file string, own bool) *Settings {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := cacheKey{file, own}
	if c, ok := r.cache[key]; ok && !slices.ContainsFunc(c.inputs, input.changed) {
		return c.settings
	}

	var inputs []input
	contents := []string{r.digest}
	s, err := r.build(file, own, func(name string) ([]byte, error) {
		info, _ := os.Stat(name) // ReadFile reports the error
		data, err := os.ReadFile(name)
		inputs, contents = append(inputs, input{name, info}), append(contents, string(data))
		return data, err
	})
	if err != nil {
		s = defaults()
		s.Err = err
		contents = append(contents, err.Error())
	}
	// Paths in the file are relative to it, so its place is part of its meaning.
	s.hash = digest(append(contents, file)...)
	if r.cache == nil {
		r.cache = map[cacheKey]cached{}
	}
	r.cache[key] = cached{s, inputs}
	return s
}

func defaults() *Settings {
	return &Settings{Helpers: Helpers{StatusSyncs: []string{"SyncStatus", "syncStatus"}}}
}

func (r *Resolver) build(file string, own bool, read func(string) ([]byte, error)) (*Settings, error) {
	s := defaults()
	s.File, s.enable, s.disable = file, r.enable, r.disable
	if file != "" {
		data, err := read(file)
		if err != nil {
			return nil, fmt.Errorf("reading the settings: %w", err)
		}
		if file != r.top.config && filepath.Base(file) == misnamed {
			return nil, fmt.Errorf("%s: rename this file to %s", file, FileName)
		}
		l, err := parseFile(file, data)
		if err != nil {
			return nil, withPasteHint(err, data)
		}
		s.add(l, own)
	}
	s.add(&r.top, own)
	if s.BaselineFile == "" || r.noBaseline {
		return s, nil
	}
	data, err := read(s.BaselineFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: the baseline does not exist; conflictlint -write-baseline makes one", s.BaselineFile)
	} else if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	s.Baseline, err = baseline.Parse(s.BaselineFile, data)
	return s, err
}

// add puts a layer over the settings so far.
func (s *Settings) add(l *layer, own bool) {
	s.failOn = cmp.Or(l.failOn, s.failOn)
	if l.strict != nil {
		s.Strict = *l.strict
	}
	s.BaselineFile = cmp.Or(l.baseline, s.BaselineFile)
	s.rules = append(s.rules, l.rules...)
	if !own {
		return
	}
	replace := func(old *[]string, list []string) {
		if list != nil {
			*old = list
		}
	}
	replace(&s.Helpers.StatusSyncs, l.helpers.StatusSyncs)
	replace(&s.Helpers.Writes, l.helpers.Writes)
	replace(&s.Helpers.Retries, l.helpers.Retries)
	replace(&s.Helpers.Guards, l.helpers.Guards)
	replace(&s.Helpers.LiveReaders, l.helpers.LiveReaders)
	replace(&s.SharedKinds, l.sharedKinds)
	s.Audit = append(s.Audit, l.audit...)
	s.Named = append(s.Named, l.named...)
	s.selectors.kinds = append(s.selectors.kinds, l.selectors.kinds...)
	s.selectors.paths = append(s.selectors.paths, l.selectors.paths...)
}

func digest(parts ...string) string {
	h := sha256.New()
	for _, part := range parts {
		h.Write(fmt.Appendf(nil, "%d:%s", len(part), part))
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:16])
}
