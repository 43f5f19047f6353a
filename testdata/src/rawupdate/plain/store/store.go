package store

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Save leaves the conflict to its callers.
func Save(ctx context.Context, c client.Client, w *v1.Widget) error {
	return c.Update(ctx, w) // want "plain warning"
}

// Retry is the project's own retry wrapper.
func Retry(attempt func() error) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, attempt)
}
