// Package helpers has defects that its own code proves, and others that take a caller's context.
package helpers

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Remove drops the error only for an argument that no caller in this package passes.
func Remove(ctx context.Context, c client.Client, w *v1.Widget, isAsync bool) error {
	if isAsync {
		c.Status().Patch(ctx, w, client.Merge)
		return nil
	}
	return c.Delete(ctx, w)
}

func RemoveNow(ctx context.Context, c client.Client, w *v1.Widget) error {
	return Remove(ctx, c, w, false)
}

// Publish drops the error for every caller.
func Publish(ctx context.Context, c client.Client, w *v1.Widget) {
	c.Status().Patch(ctx, w, client.Merge) // want "discarded error" "unretried warning"
}

// Annotate replaces the annotations of an object whose kind only the caller knows.
func Annotate(ctx context.Context, c client.Client, key client.ObjectKey, object client.Object) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, key, object); err != nil {
			return err
		}
		object.SetAnnotations(map[string]string{"owner": "widgets"}) // want "blind-replace note"
		return c.Update(ctx, object)
	})
}
