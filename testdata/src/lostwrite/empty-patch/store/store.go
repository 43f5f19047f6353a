package store

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func MarkReady(ctx context.Context, c client.Client, w *v1.Widget) error {
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Ready = true
	return c.Status().Patch(ctx, w, base)
}
