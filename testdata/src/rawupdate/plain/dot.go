package plain

import (
	"context"

	. "k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Right: a retry under a dot import.
func DotImport(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return RetryOnConflict(DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})
}
