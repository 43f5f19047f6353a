// Package load asks the go command which packages and files a run covers. It compiles nothing.
package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Config says what to list.
type Config struct {
	Dir   string // the working directory, absolute and free of symlinks
	Tags  string
	Tests bool
	Past  *Past // listed in place of what is on disk, unless it is nil

	alone   bool     // any workspace is switched off
	scratch string   // stands in for a build cache that cannot be made
	stage   *stage   // nil for the present
	flags   []string // that show the stage
}

// Close removes what List has made.
func (c *Config) Close() error {
	if c.stage != nil {
		return errors.Join(os.RemoveAll(c.stage.dir), os.RemoveAll(c.scratch))
	}
	return os.RemoveAll(c.scratch)
}

// Toolchain holds the settings of the go command that affect what source code means.
type Toolchain struct {
	GOVERSION, GOOS, GOARCH, GOMOD, GOWORK, GOMODCACHE, GOCACHE, GOFLAGS, CGO_ENABLED string
}

// Package is one compilation unit. A package that is compiled again for a test is a Package of its own.
type Package struct {
	ID      string // "p", or "p [q.test]" when compiled for the tests of q
	Path    string
	Name    string
	Dir     string
	Files   []string            // absolute
	Ignored []string            // files that build constraints leave out
	Headers []string            // for cgo
	Imports map[string]*Package // by the path that the source spells
	Deps    []*Package          // the values of Imports, ordered by ID
	Module  *analysis.Module    // nil in GOROOT and in a GOPATH tree

	Standard bool // in GOROOT
	Vendored bool // a copy of a published module version in the vendor directory
	Cgo      bool
	Named    bool // matched by a pattern, or holding the tests of such a package
	ForTest  bool
	Err      *Error
}

// Error is the go command's reason for not loading a package.
type Error struct {
	Pos string // "file:line:col" relative to Config.Dir, or empty
	Err string
}

// Graph is the outcome of a listing.
type Graph struct {
	Toolchain Toolchain
	Packages  []*Package // each after all that it imports
	Unmatched []string   // patterns that match no package

	PassedOver []string // folders of nested modules that the patterns do not reach
	LeftOut    []string // files that the patterns reach, and build constraints leave out

	trees   []string          // the folders that wildcard patterns take in
	modules map[string]string // the folder of each of the user's modules, by its path
}

// listed is a record of "go list -json". Asking only for these fields spares the go command from
// resolving embedded files, stamping versions and testing for staleness.
type listed struct {
	ImportPath, Name, Dir, ForTest          string
	GoFiles, CgoFiles, Imports, Match       []string
	HFiles, IgnoredGoFiles, CompiledGoFiles []string
	ImportMap                               map[string]string
	Goroot, DepOnly                         bool
	Module                                  *listedModule
	Error                                   *Error
}

type listedModule struct {
	Path, Version, GoVersion, Dir string
	Replace                       *struct{ Version string }
}

// inFolder reports whether a replace directive takes the module from a folder, and no vendored copy stands in for it.
func (m *listedModule) inFolder() bool {
	return m != nil && m.Replace != nil && m.Replace.Version == "" && m.Dir != ""
}

// adopt makes a module that is replaced by a folder the user's own, if a pattern names any package in it.
func adopt(records []*listed) {
	named := map[string]bool{}
	for _, r := range records {
		if !r.DepOnly && r.Module.inFolder() {
			named[r.Module.Path] = true
		}
	}
	for _, r := range records {
		if r.Module != nil && named[r.Module.Path] {
			r.Module.Version = ""
		}
	}
}

func (r *listed) paths(names []string) []string {
	for i, name := range names {
		names[i] = filepath.Join(r.Dir, name)
	}
	return names
}

const fields = "ImportPath,Name,Dir,ForTest,GoFiles,CgoFiles,HFiles,IgnoredGoFiles,Imports,Match,ImportMap,Goroot,DepOnly,Module,Error"

// prepare asks for the go command's settings, and makes the folders and files that a listing needs.
func (c *Config) prepare(ctx context.Context) (t Toolchain, err error) {
	if c.Past != nil {
		if c.stage, err = newStage(c.Past, c.Dir); err != nil {
			return t, err
		}
	}
	out, _, err := c.run(ctx, "env", "-json", "GOVERSION", "GOOS", "GOARCH", "GOMOD", "GOWORK", "GOMODCACHE", "GOCACHE", "GOFLAGS", "CGO_ENABLED")
	if err != nil {
		return t, err
	}
	if err := json.Unmarshal(out, &t); err != nil {
		return t, fmt.Errorf("reading the output of go env: %w", err)
	}
	// The go command lists nothing without a build cache, and some builders have no home to keep one in.
	if !filepath.IsAbs(t.GOCACHE) || os.MkdirAll(t.GOCACHE, 0o777) != nil {
		if c.scratch, err = os.MkdirTemp("", "conflictlint"); err != nil {
			return t, err
		}
	}
	if c.Past != nil {
		c.flags, err = c.stage.overlay(t)
	}
	return t, err
}

// List returns the packages that the patterns name and all that they import.
func (c *Config) List(ctx context.Context, patterns []string) (*Graph, error) {
	toolchain, err := c.prepare(ctx)
	if err != nil {
		return nil, err
	}
	g := &Graph{Toolchain: toolchain, modules: map[string]string{}}
	flags := []string{"-deps", "-json=" + fields, fmt.Sprint("-test=", c.Tests)}
	if version.Compare(g.Toolchain.Language(), "go1.21") >= 0 {
		flags = append(flags, "-pgo=off") // a profile would list every dependency once more for each command
	}
	patterns = slices.Clone(patterns)
	for i, pattern := range patterns {
		patterns[i] = c.respell(g.Toolchain, pattern)
	}
	records, warnings, err := c.list(ctx, flags, patterns)
	if c.Past != nil && isVendorOutOfStep(err) {
		c.flags = append(c.flags, "-mod=readonly")
		records, warnings, err = c.list(ctx, flags, patterns)
	}
	if err != nil {
		return nil, err
	}
	adopt(records)
	g.link(records)
	g.trees = c.trees(g, patterns)
	g.findUnlisted()
	for _, pattern := range patterns {
		if bytes.Contains(warnings, fmt.Appendf(nil, "%q matched no packages", pattern)) {
			g.Unmatched = append(g.Unmatched, pattern)
		}
	}
	if len(g.Packages) == 0 {
		g.Unmatched = patterns
	}
	return g, nil
}

// Language returns the toolchain's language version, such as "go1.27".
func (t Toolchain) Language() string {
	release, _, _ := strings.Cut(strings.TrimPrefix(t.GOVERSION, "devel "), " ")
	return version.Lang(release)
}

func (g *Graph) link(records []*listed) {
	byID := make(map[string]*Package, len(records))
	for _, r := range records {
		if r.Name == "main" && strings.HasSuffix(r.ImportPath, ".test") && len(r.Match) == 0 && !r.DepOnly {
			continue // the generated main package of a test
		}
		path, _, _ := strings.Cut(r.ImportPath, " [")
		p := &Package{
			ID: r.ImportPath, Path: path, Name: r.Name, Dir: r.Dir, Imports: map[string]*Package{},
			Standard: r.Goroot, Cgo: len(r.CgoFiles) > 0, ForTest: r.ForTest != "", Err: r.Error,
			Named: !r.DepOnly && (r.ForTest == "" || r.ForTest == path || r.ForTest+"_test" == path),
		}
		if m := r.Module; m != nil {
			p.Module = &analysis.Module{Path: m.Path, Version: m.Version}
			p.Vendored = m.Dir == "" && (m.Replace == nil || m.Replace.Version != "")
			if m.Version == "" && m.Dir != "" {
				g.modules[m.Path] = m.Dir
			}
			if m.GoVersion != "" {
				p.Module.GoVersion = "go" + m.GoVersion
			}
		}
		p.Files, p.Headers, p.Ignored = r.paths(slices.Concat(r.GoFiles, r.CgoFiles)), r.paths(r.HFiles), r.paths(r.IgnoredGoFiles)
		spelling := make(map[string]string, len(r.ImportMap))
		for source, id := range r.ImportMap {
			spelling[id] = source
		}
		imports := r.Imports
		if p.Cgo {
			imports = append(imports, "runtime/cgo", "syscall", "unsafe") // for the declarations that cgo writes
		}
		for _, id := range imports {
			// Only the import that closes a cycle is listed after its importer, so the graph has none.
			dep := byID[id]
			if dep == nil {
				continue
			}
			source, mapped := spelling[id]
			if !mapped {
				source = dep.Path
			}
			p.Imports[source] = dep
			p.Deps = append(p.Deps, dep)
		}
		slices.SortFunc(p.Deps, func(a, b *Package) int { return strings.Compare(a.ID, b.ID) })
		p.Deps = slices.Compact(p.Deps)
		byID[p.ID] = p
		g.Packages = append(g.Packages, p)
	}
}

// CgoOutput runs cgo on a package and returns the Go files that it writes.
func (c *Config) CgoOutput(ctx context.Context, p *Package) ([]string, error) {
	target := []string{p.Path}
	if p.Path == "command-line-arguments" {
		target = p.Files
	}
	records, warnings, err := c.list(ctx, []string{"-compiled", "-json=CompiledGoFiles,Error"}, target)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, r := range records {
		if r.Error != nil {
			return nil, errors.New(strings.TrimSpace(r.Error.Err))
		}
		files = append(files, slices.DeleteFunc(r.CompiledGoFiles, func(name string) bool { return !filepath.IsAbs(name) })...)
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no output: %s", bytes.TrimSpace(warnings))
	}
	return files, nil
}

func (c *Config) list(ctx context.Context, flags, patterns []string) (records []*listed, warnings []byte, err error) {
	args := slices.Concat([]string{"list", "-e"}, c.flags, flags)
	if c.Tags != "" { // an empty flag would override the tags in GOFLAGS
		args = append(args, "-tags="+c.Tags)
	}
	args = append(args, "--")
	for _, pattern := range patterns {
		args = append(args, c.stage.shown(pattern))
	}
	out, warnings, err := c.run(ctx, args...)
	if err != nil {
		return nil, nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		r := new(listed)
		if err := decoder.Decode(r); err != nil {
			return nil, nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		records = append(records, r)
	}
	return records, warnings, nil
}

func (c *Config) run(ctx context.Context, args ...string) (stdout, stderr []byte, err error) {
	var warnings bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = c.stage.shown(c.Dir), &warnings
	cmd.Env = cmd.Environ()
	if c.alone {
		cmd.Env = append(cmd.Env, "GOWORK=off")
	} else if file := os.Getenv("GOWORK"); file != "" {
		cmd.Env = append(cmd.Env, "GOWORK="+c.stage.shown(file))
	}
	if c.scratch != "" {
		cmd.Env = append(cmd.Env, "GOCACHE="+c.scratch)
	}
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		cmd.Env = append(cmd.Env, "GOGC=off", "GOMEMLIMIT=1GiB") // collecting takes a fifth of a listing's time
	}
	stdout, err = cmd.Output()
	stdout, stderr = c.stage.restore(stdout), c.stage.restore(warnings.Bytes())
	if err != nil {
		if reason := strings.TrimSpace(string(stderr)); reason != "" {
			return nil, nil, errors.New(reason)
		}
		return nil, nil, fmt.Errorf("running go %s: %w", args[0], err)
	}
	return stdout, stderr, nil
}
