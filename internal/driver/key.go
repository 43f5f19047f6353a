package driver

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/conflictlint/conflictlint/internal/driver/cache"
)

// Sum identifies the contents of a file.
type Sum [sha256.Size]byte

// SumOf returns the sum of a file's contents.
func SumOf(text []byte) Sum { return sha256.Sum256(text) }

// ownBuild identifies this program.
var ownBuild = sync.OnceValues(func() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	h := sha256.New()
	_, err = io.Copy(h, file)
	return h.Sum(nil), err
})

// makeKeys gives each package a key that covers all that its types and facts depend on.
// Tags and the platform count through the files that they select.
func (r *run) makeKeys() {
	build, err := ownBuild()
	if err != nil {
		r.Cache = nil
		return
	}
	var wg sync.WaitGroup
	for _, u := range r.order {
		if !r.immutable(u) {
			wg.Go(func() { r.work(u, func(w *worker) { u.sums = r.sums(w, slices.Concat(u.Files, u.Headers)) }) })
		}
	}
	wg.Wait()

	tools := r.graph.Toolchain
	for _, u := range r.order {
		h := sha256.New()
		fmt.Fprintf(h, "%x %q %q %q %q %q\n", build, tools.GOVERSION, tools.GOOS, tools.GOARCH, u.ID, u.Ignored)
		if u.Module != nil {
			fmt.Fprintf(h, "module %q %q %q\n", u.Module.Path, u.Module.Version, u.Module.GoVersion)
		}
		if u.settings != nil {
			fmt.Fprintf(h, "settings %q %q\n", u.settings.Helpers, u.settings.SharedKinds)
		}
		for _, name := range slices.Concat(u.Files, u.Headers) {
			sum := u.sums[name]
			h.Write(append([]byte(name), 0))
			h.Write(sum[:])
		}
		for _, dep := range u.deps {
			h.Write(dep.key[:])
		}
		h.Sum(u.key[:0])
	}
}

// entryKey adds what only claims and findings depend on, so that a new level or baseline spares the dependencies.
func (r *run) entryKey(u *unit) cache.Key {
	if !u.Named && !u.own {
		return u.key
	}
	text := fmt.Appendf(nil, "%x %s", u.key, r.Rivals.Hash())
	if u.Named {
		text = fmt.Appendf(text, " named %s %t", u.settings.Hash(), r.Inventory)
	}
	for _, a := range r.Analyzers {
		text = fmt.Appendf(text, " %s", a.Name)
	}
	return sha256.Sum256(text)
}

// Inputs is what an outcome depends on. It is filled in only if there is a cache.
type Inputs struct {
	Setup []string       // this program, the go command's settings and ours
	Files map[string]Sum // those that were read and can change
}

func (in *Inputs) add(r *run) {
	if r.Cache == nil {
		return
	}
	build, _ := ownBuild() // there is a cache only if it is known
	setup := []string{fmt.Sprintf("%x %q %q %t %s", build, r.graph.Toolchain, r.Load.Tags, r.Load.Tests, r.Rivals.Hash())}
	if text, err := os.ReadFile(r.graph.Toolchain.GOWORK); err == nil {
		in.Files[r.graph.Toolchain.GOWORK] = SumOf(text)
	}
	for _, u := range r.order {
		if !u.Standard {
			maps.Copy(in.Files, u.sums)
		}
		if u.reported() {
			setup = append(setup, u.settings.Hash())
		}
	}
	slices.Sort(setup)
	in.Setup = append(in.Setup, slices.Compact(setup)...)
}

// immutable reports whether u lies in the module cache, where the names of files include a version.
func (r *run) immutable(u *unit) bool {
	root := r.graph.Toolchain.GOMODCACHE
	return root != "" && u.Module != nil && u.Module.Version != "" && strings.HasPrefix(u.Dir, root+string(filepath.Separator))
}

// sums leaves out a file that cannot be read. The error shows if its package is needed.
func (r *run) sums(w *worker, files []string) map[string]Sum {
	sums := make(map[string]Sum, len(files))
	for _, name := range files {
		if text, err := r.Overlay.load(w, name); err == nil {
			sums[name] = SumOf(text)
		}
	}
	return sums
}

// read returns the text of one of u's files, which lasts until the worker's next read.
func (r *run) read(w *worker, u *unit, name string) ([]byte, error) {
	text, err := r.Overlay.load(w, name)
	if err == nil && u.sums != nil && u.sums[name] != SumOf(text) {
		r.edited.Store(true)
	}
	return text, err
}

func (w *worker) read(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	buffer := bytes.NewBuffer(w.file[:0])
	_, err = buffer.ReadFrom(file)
	w.file = buffer.Bytes()
	return w.file, err
}
