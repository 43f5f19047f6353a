package store

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Send[T client.Object](ctx context.Context, c client.Client, before, after T) error {
	return c.Patch(ctx, after, client.MergeFrom(before))
}
