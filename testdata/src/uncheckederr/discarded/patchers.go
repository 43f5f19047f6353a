package discarded

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	fluxpatch "github.com/fluxcd/pkg/runtime/patch"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Flux's serial patcher.
func Flux(ctx context.Context, c client.Client, w *v1.Widget) {
	patcher := fluxpatch.NewSerialPatcher(w, c)
	w.Status.Ready = true
	patcher.Patch(ctx, w) // want "discarded error"
}

// Crossplane's applicator.
func Crossplane(ctx context.Context, c client.Client, cm *corev1.ConfigMap) {
	resource.NewAPIPatchingApplicator(c).Apply(ctx, cm) // want "discarded error"
}
