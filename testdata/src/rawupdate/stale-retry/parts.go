package staleretry

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A call that cannot be followed is handed only the spec, so it cannot bring a new version.
func UnknownOnSpec(ctx context.Context, c client.Client, w *v1.Widget, adjust func(*v1.WidgetSpec)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		adjust(&w.Spec)
		return c.Update(ctx, w) // want "stale-retry error"
	})
}

// Not known: it is handed the whole object, and may read it again.
func UnknownOnWhole(ctx context.Context, c client.Client, w *v1.Widget, adjust func(*v1.Widget)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		adjust(w)
		return c.Update(ctx, w)
	})
}
