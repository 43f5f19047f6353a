package ssa

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Apply[T runtime.ApplyConfiguration](ctx context.Context, c client.Client, config T) error {
	return c.Apply(ctx, config, client.FieldOwner("operator"), client.ForceOwnership)
}
