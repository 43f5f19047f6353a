package kindmap

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

func TestSets(t *testing.T) {
	m := mapOf(operator()...)
	w := &Write{API: API{Type: widget}, Complete: true, Fields: []Field{
		{Path: "spec.containers[].image"}, {Path: "data[tls.crt]"}, {Path: "metadata.labels[*]"}, {Path: "spec.template"},
	}}
	for want, paths := range map[tristate.Truth][]string{
		tristate.Yes: {
			"spec", "spec.containers[0].image", "{.spec.containers[*].image}", `.spec.containers[?(@.name=="app")].image`, "/spec/containers/0/image",
			"Spec.Containers", "data.tls.crt", `.data.tls\.crt`, "data['tls.crt']", "metadata.labels[app]", "spec.template.spec.nodeName",
		},
		tristate.No: {"spec.containers[].name", "spec.containers[*].name", "spec.container", "data[tls.key]", "metadata.annotations", "status"},
	} {
		for _, path := range paths {
			if _, got := m.Sets(w, path); got != want {
				t.Errorf("%s: got %v, want %v", path, got, want)
			}
		}
	}
	w.Complete = false
	for path, want := range map[string]tristate.Truth{"spec.size": tristate.Unknown, "status.size": tristate.No} {
		if _, got := m.Sets(w, path); got != want {
			t.Errorf("with more fields unseen, %s: got %v, want %v", path, got, want)
		}
	}
}

func TestHasName(t *testing.T) {
	w := &Write{Namespace: "shop", Names: []string{"*-token", "prices"}}
	got := [...]tristate.Truth{w.HasName("", "prices"), w.HasName("shop", "a-token"), w.HasName("other", "prices"), w.HasName("", "price"), new(Write).HasName("", "a")}
	if want := [...]tristate.Truth{tristate.Yes, tristate.Yes, tristate.No, tristate.No, tristate.Unknown}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
