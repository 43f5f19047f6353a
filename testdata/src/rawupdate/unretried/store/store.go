package store

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Save leaves the conflict to its caller.
func Save(ctx context.Context, c client.Client, w *v1.Widget) error {
	return c.Update(ctx, w)
}

// SaveAny does so for any kind.
func SaveAny[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return c.Update(ctx, obj)
}

// Resize retries by itself.
func Resize(ctx context.Context, c client.Client, key client.ObjectKey, size int32) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = size
		return c.Update(ctx, w)
	})
}
