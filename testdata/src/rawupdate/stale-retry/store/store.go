package store

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Retry is the project's own retry wrapper.
func Retry(attempt func() error) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsConflict, attempt)
}

func Save(ctx context.Context, c client.Client, w *v1.Widget) error {
	return c.Update(ctx, w)
}

func Refresh(ctx context.Context, c client.Client, w *v1.Widget) error {
	return c.Get(ctx, client.ObjectKeyFromObject(w), w)
}
