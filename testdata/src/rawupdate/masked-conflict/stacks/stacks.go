package stacks

import (
	"context"

	pkgerrors "github.com/pkg/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The Errorf of pkg/errors wraps nothing, whatever the verb.
func Formatted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		if err := c.Update(ctx, w); err != nil {
			return pkgerrors.Errorf("pausing: %w", err) // want "masked-conflict error"
		}
		return nil
	})
}

// Right: its Wrap does.
func Wrapped(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		if err := c.Update(ctx, w); err != nil {
			return pkgerrors.Wrap(err, "pausing")
		}
		return nil
	})
}
