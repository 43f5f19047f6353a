package store

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Refresh[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return c.Get(ctx, client.ObjectKeyFromObject(obj), obj)
}
