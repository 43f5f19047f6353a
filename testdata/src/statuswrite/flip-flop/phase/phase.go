package phase

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func Set(ctx context.Context, c client.Client, w *v1.Widget, phase string) error {
	before := w.DeepCopy()
	w.Status.Phase = phase
	return send(ctx, c, before, w)
}

func send[T client.Object](ctx context.Context, c client.Client, before, after T) error {
	return c.Status().Patch(ctx, after, client.MergeFrom(before))
}
