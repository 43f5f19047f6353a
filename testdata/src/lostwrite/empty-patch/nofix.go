package emptypatch

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The caller has made the change, so a copy would have it too.
func NoFixAfterTheChange(ctx context.Context, c client.Client, w *v1.Widget) error {
	return c.Patch(ctx, w, client.MergeFrom(w)) // want "empty-patch error"
}

// A copy would be blank, so the patch would hold all that was read.
func NoFixBeforeTheRead(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	base := client.MergeFrom(w) // want "empty-patch error"
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	return c.Patch(ctx, w, base)
}
