package status

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Save[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return c.Status().Update(ctx, obj)
}
