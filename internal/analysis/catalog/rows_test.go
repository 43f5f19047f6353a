package catalog

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// retired lists the patterns that only a library's older releases declare. Any other must match in the newest,
// so that a renamed function fails the test when docs/libraries.md moves on.
var retired = map[string]string{
	machinery + "util/clock":          wholePackage,
	crClient:                          "ConstantPatch StatusWriter.Update StatusWriter.Patch",
	runtimeGo + "/pkg/builder":        "SimpleController *Builder.ForType",
	clusterAPI + "conditions/v1beta2": wholePackage,
	crossplane + "apis/common":        wholePackage,
	crossplane + "apis/common/v1":     wholePackage,
	"github.com/cenkalti/backoff":     "RetryWithData RetryNotify*",
	"github.com/avast/retry-go":       "Do DoWithData",
}

const wholePackage = "the whole package"

// promoted lists the patterns for methods that the real type has from an embedded one, and that people's stubs declare in place.
var promoted = map[string]string{
	machinery + "conversion": wholePackage,
	clientGo + "tools/cache": "*Indexer.Get *Indexer.GetByKey *Indexer.List",
}

// use is one pattern of a row. A row that several packages share needs a match in one of them.
type use struct {
	row     row
	pattern string
}

// found says what matches a declaration in some releases.
type found struct {
	packages map[string]bool
	uses     map[use]bool
}

func match(t *testing.T, libs []release) found {
	f := found{map[string]bool{}, map[use]bool{}}
	for _, lib := range libs {
		matched := false
		for pkg, declared := range lib.packages {
			for _, d := range declared {
				r, pattern := findRow(pkg, d.name)
				if pattern == "" {
					continue
				}
				matched, f.packages[pkg], f.uses[use{r, pattern}] = true, true, true
				if n := int(max(r.op.First, r.op.Object, r.op.Func)); d.params != nil && n > len(d.params) {
					t.Errorf("%s %s: %s has no parameter %d", pkg, lib.version, d.name, n)
				}
			}
		}
		if !matched {
			t.Errorf("the docs claim %s %s, in which no row matches anything", lib.module, lib.version)
		}
	}
	return f
}

// TestRows fails on a pattern, or a package, that matches no declaration of the real library.
func TestRows(t *testing.T) {
	all := releases(t)
	ever := match(t, all)
	newest := match(t, slices.DeleteFunc(slices.Clone(all), func(r release) bool { return !r.newest }))
	judge := func(what string, everMatches, stillMatches, isRetired bool) {
		switch {
		case !everMatches:
			t.Errorf("%s matches nothing in any release, or only what an earlier row takes", what)
		case !stillMatches && !isRetired:
			t.Errorf("%s matches nothing in the newest release; add what replaces it, and list it as retired", what)
		case stillMatches && isRetired:
			t.Errorf("%s is listed as retired, but the newest release has it", what)
		}
	}
	for _, table := range rowTables {
		for _, pkg := range slices.Sorted(maps.Keys(table)) {
			if promoted[pkg] == wholePackage {
				continue
			}
			judge(pkg, ever.packages[pkg], newest.packages[pkg], retired[pkg] == wholePackage)
			for _, r := range table[pkg] {
				for pattern := range strings.FieldsSeq(r.names) {
					if u := (use{r, pattern}); !slices.Contains(strings.Fields(promoted[pkg]), pattern) {
						judge(pkg+" "+pattern, ever.uses[u], newest.uses[u] || !newest.packages[pkg], slices.Contains(strings.Fields(retired[pkg]), pattern))
					}
				}
			}
		}
	}
}

// TestTypedVerbs holds the methods of generated clients against client-go's own.
func TestTypedVerbs(t *testing.T) {
	unmatched := maps.Clone(typedVerbs)
	for _, lib := range releases(t) {
		for pkg, declared := range lib.packages {
			for _, d := range declared {
				if lib.newest && isTypedClient(pkg) {
					delete(unmatched, Short(d.name))
				}
			}
		}
	}
	for name := range unmatched {
		t.Errorf("no typed client has a method %s", name)
	}
}
