package server

import (
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
)

// testVersion sends an Update with no resourceVersion.
func (c *cluster) testVersion(t *testing.T, s sample) {
	object := c.live(t, s)
	object.SetResourceVersion("")
	err := c.Update(t.Context(), object)
	refused := apierrors.IsInvalid(err) && strings.Contains(err.Error(), "resourceVersion")
	if !refused {
		must(t, err)
	}
	if refused != catalog.NeedsVersion(s.kind) {
		t.Errorf("NeedsVersion should be %t", refused)
	}
}

// metadataEdits adds an entry of a given name to each part of the metadata.
var metadataEdits = map[string]func(o client.Object, name string){
	catalog.Labels:      func(o client.Object, name string) { o.SetLabels(with(o.GetLabels(), name)) },
	catalog.Annotations: func(o client.Object, name string) { o.SetAnnotations(with(o.GetAnnotations(), name)) },
	catalog.Finalizers:  func(o client.Object, name string) { o.SetFinalizers(append(o.GetFinalizers(), "example.com/"+name)) },
	catalog.OwnerReferences: func(o client.Object, name string) {
		o.SetOwnerReferences(append(o.GetOwnerReferences(), metav1.OwnerReference{APIVersion: "v1", Kind: "Namespace", Name: name, UID: types.UID(name)}))
	},
}

func with(entries map[string]string, key string) map[string]string {
	if entries == nil {
		entries = map[string]string{}
	}
	entries[key] = "set"
	return entries
}

// change sends a write that starts from the live object, and returns the object before and after it.
// The server has controllers of its own, whose status writes may get in between.
func (c *cluster) change(t *testing.T, s sample, write func(client.Object) error) (before, after client.Object) {
	must(t, retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		before = c.live(t, s)
		return write(clone(before))
	}))
	return before, c.live(t, s)
}

// testStatus sends each part of the metadata through the status endpoint.
func (c *cluster) testStatus(t *testing.T, s sample) {
	for path, edit := range metadataEdits {
		before, after := c.change(t, s, func(o client.Object) error {
			edit(o, "by-status")
			return c.Status().Update(t.Context(), o)
		})
		stored := slices.ContainsFunc(differences(before, after), func(p place) bool { return under(p.path, path) })
		if stored != catalog.StatusStores(s.kind, path) {
			t.Errorf("StatusStores should be %t for %s", stored, path)
		}
	}
}

// testGeneration changes each part of the metadata, and then the fields that the sample names.
func (c *cluster) testGeneration(t *testing.T, s sample) {
	raisesGeneration := func(path string) bool {
		return catalog.GenerationSince(s.kind) <= c.minorVersion && catalog.RaisesGeneration(s.kind, path)
	}
	var writes []func(client.Object) error
	for _, edit := range metadataEdits {
		writes = append(writes, func(o client.Object) error {
			edit(o, "by-update")
			return c.Update(t.Context(), o)
		})
	}
	for _, patch := range s.changes {
		writes = append(writes, func(o client.Object) error {
			return c.Patch(t.Context(), o, client.RawPatch(types.MergePatchType, patch))
		})
	}
	for _, write := range writes {
		before, after := c.change(t, s, write)
		changed := differences(before, after)
		if len(changed) == 0 {
			t.Fatal("a write changed nothing")
		}
		raised := after.GetGeneration() > before.GetGeneration()
		if raised != slices.ContainsFunc(changed, func(p place) bool { return raisesGeneration(p.path) }) {
			t.Errorf("RaisesGeneration should be %t for %s", raised, changed[0].path)
		}
	}
	if len(s.changes) == 0 && raisesGeneration(".Spec") {
		t.Error("the sample has no change that shows its spec to raise the generation")
	}
}
