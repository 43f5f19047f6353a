package store

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// SaveFlat hides a conflict, which is a fault only where a caller looks for one.
func SaveFlat[T client.Object](ctx context.Context, c client.Client, obj T) error {
	if err := c.Update(ctx, obj); err != nil {
		return fmt.Errorf("save %s: %v", obj.GetName(), err)
	}
	return nil
}
