package server

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
)

// TestKinds holds the defaults and the rules of every kind that the server serves against what it does.
func TestKinds(t *testing.T) {
	c := startCluster(t)
	served := c.servedKinds(t)
	samples := byKind(c.createSamples(t, "testdata/kinds/*.yaml"))
	for _, kind := range slices.Sorted(maps.Keys(served)) {
		t.Run(strings.ReplaceAll(strings.TrimPrefix(kind, "k8s.io/api/"), "/", "."), func(t *testing.T) {
			// The server has no way to read back what it does not store.
			if !served[kind].stored {
				if !catalog.IsTransient(kind) {
					t.Error("the server does not store the kind, but the catalogue does not call it transient")
				}
				return
			}
			if pruned := slices.Contains([]string{"Event", "CertificateSigningRequest"}, catalog.Short(kind)); catalog.IsTransient(kind) != pruned {
				t.Errorf("the server stores the kind, and IsTransient is %t", !pruned)
			}
			if len(samples[kind]) == 0 {
				t.Fatal("testdata/kinds has no sample of the kind")
			}
			t.Run("defaults", func(t *testing.T) { c.testDefaults(t, samples[kind]) })
			s := samples[kind][0]
			t.Run("version", func(t *testing.T) { c.testVersion(t, s) })
			if served[kind].hasStatus {
				t.Run("status", func(t *testing.T) { c.testStatus(t, s) })
			}
			t.Run("generation", func(t *testing.T) { c.testGeneration(t, s) })
		})
	}
}

type servedKind struct{ stored, hasStatus bool }

// servedKinds asks the server for the kinds that can be created, each in the version that it prefers.
func (c *cluster) servedKinds(t *testing.T) map[string]servedKind {
	groups, lists, err := discovery.NewDiscoveryClientForConfigOrDie(c.Config).ServerGroupsAndResources()
	must(t, err)
	kinds := map[string]servedKind{}
	for _, list := range lists {
		if !slices.ContainsFunc(groups, func(g *metav1.APIGroup) bool { return g.PreferredVersion.GroupVersion == list.GroupVersion }) {
			continue
		}
		for _, r := range list.APIResources {
			gvk := schema.FromAPIVersionAndKind(list.GroupVersion, r.Kind)
			if r.Version != "" {
				gvk.Group, gvk.Version = r.Group, r.Version
			}
			// The options of exec and the like open a connection, and are no objects.
			if !slices.Contains(r.Verbs, "create") || strings.HasSuffix(r.Kind, "Options") {
				continue
			}
			object, err := scheme.Scheme.New(gvk)
			must(t, err)
			kinds[kindOf(reflect.TypeOf(object).Elem())] = servedKind{
				stored:    slices.Contains(r.Verbs, "get"),
				hasStatus: slices.ContainsFunc(list.APIResources, func(sub metav1.APIResource) bool { return sub.Name == r.Name+"/status" }),
			}
		}
	}
	return kinds
}
