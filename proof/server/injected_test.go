package server

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
)

// running lists the injectors that the test starts. Of the others' rows, only the paths are checked.
var running = []catalog.Injector{
	catalog.ByAPIServer, catalog.ByDeployments, catalog.ByAutoscaler, catalog.ByAggregation, catalog.ByBinder, catalog.ByTokens, catalog.ByNodes,
}

// TestInjected shows that the API server and its controllers write each thing that the table lays at their door.
func TestInjected(t *testing.T) {
	c := startCluster(t)
	served := c.servedKinds(t)
	samples := byKind(c.createSamples(t, "testdata/injected.yaml"))
	c.startControllers(t)
	for _, typ := range scheme.Scheme.AllKnownTypes() {
		kind := kindOf(typ)
		if !served[kind].stored {
			continue
		}
		for _, in := range catalog.Injected(kind) {
			t.Run(typ.Name()+in.Path, func(t *testing.T) {
				if !hasField(typ, in.Path) {
					t.Fatal("the kind has no such field")
				}
				if !slices.Contains(running, in.By) {
					return
				}
				if len(samples[kind]) == 0 {
					t.Fatal("testdata/injected.yaml has no sample of the kind")
				}
				eventually(t, func() error {
					if !slices.ContainsFunc(samples[kind], func(s sample) bool { return wasInjected(in, s.sent, c.live(t, s)) }) {
						return fmt.Errorf("%s has not written %s %s", in.By, in.Path, in.Key)
					}
					return nil
				})
			})
		}
	}
}

func wasInjected(in catalog.Injection, sent, live client.Object) bool {
	now := valuesOf(live)
	return slices.ContainsFunc(differences(sent, live), func(p place) bool {
		return withoutPointers(p.path) == in.Path && (in.Key == "" || hasEntry(now[p.exact], in.Key))
	})
}

// hasEntry reports whether a map has a key, or a list of strings an item.
func hasEntry(v reflect.Value, key string) bool {
	if v.Kind() == reflect.Map {
		return v.MapIndex(reflect.ValueOf(key)).IsValid()
	}
	return slices.Contains(strings.Fields(strings.Trim(fmt.Sprint(v), "[]")), key)
}
