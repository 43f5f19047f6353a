package store

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Create[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return client.IgnoreAlreadyExists(c.Create(ctx, obj))
}
