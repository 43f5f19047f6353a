// Package rawupdate shows that any other rawupdate check displaces plain.
package rawupdate

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Nothing else is wrong.
func Plain(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Size = 3
	return c.Update(ctx, w) // want "plain warning"
}

// The retry is stale.
func StaleRetry(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Size = 3
		return c.Update(ctx, w) // want "stale-retry error"
	})
}

// The object has no version.
func StaleObject(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return c.Update(ctx, &v1.Widget{ObjectMeta: metav1.ObjectMeta{Name: key.Name}}) // want "stale-object error"
}

// Analyzers are independent, so two speak at one call.
func Unretried(ctx context.Context, c client.Client, w *v1.Widget) {
	w.Spec.Size = 3
	c.Update(ctx, w) // want "unretried warning" "discarded error"
}
