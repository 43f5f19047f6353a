package catalog_test

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
)

func TestStoresStatusWithSpec(t *testing.T) {
	for kind, want := range map[string]bool{
		"github.com/openshift/api/config/v1.Network": true,
		"github.com/openshift/api/config/v1.Ingress": false,
		"example.com/api/config/v1.Network":          false,
	} {
		if got := catalog.StoresStatusWithSpec(kind); got != want {
			t.Errorf("%s: got %t, want %t", kind, got, want)
		}
	}
}
