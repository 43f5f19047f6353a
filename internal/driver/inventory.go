package driver

import (
	"path"
	"regexp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
)

// filesOf returns the files of the package with an import path, or nil.
func (r *run) filesOf(pkg string) []string {
	if i := slices.IndexFunc(r.order, func(u *unit) bool { return !u.ForTest && catalog.Unvendor(u.Path) == pkg }); i >= 0 {
		return r.order[i].Files
	}
	return nil
}

// addWriters adds the writers of the named packages to an inventory, if one is wanted.
func (r *run) addWriters(all *inventory.Inventory) {
	if !r.Inventory {
		return
	}
	if all.APIs == nil {
		all.APIs, all.Binaries = map[string]inventory.API{}, map[string][]string{}
	}
	for _, u := range r.order {
		if !u.reported() || u.ForTest || u.entry == nil {
			continue
		}
		if u.Name == "main" {
			u.markAsPartOf(binaryName(u.Path), all.Binaries)
		}
		all.Writers = append(all.Writers, u.entry.Writers...)
		for _, w := range u.entry.Writers {
			for _, watch := range w.Watches {
				all.APIs[watch.Kind] = r.apis.Of(watch.Kind)
			}
			for _, sent := range w.Sends {
				all.APIs[sent.Kind] = r.apis.Of(sent.Kind)
			}
		}
	}
}

// markAsPartOf adds a program to those of u and of the user's packages that it imports.
func (u *unit) markAsPartOf(binary string, binaries map[string][]string) {
	if !u.own || slices.Contains(binaries[u.Path], binary) {
		return
	}
	binaries[u.Path] = append(binaries[u.Path], binary)
	for _, dep := range u.deps {
		dep.markAsPartOf(binary, binaries)
	}
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// binaryName returns the name that "go build" gives a program.
func binaryName(pkg string) string { return path.Base(majorVersion.ReplaceAllString(pkg, "")) }
