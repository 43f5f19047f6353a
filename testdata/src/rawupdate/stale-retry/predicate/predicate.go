package predicate

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func transient(err error) bool {
	again := false
	if apierrors.IsConflict(err) || apierrors.IsTimeout(err) {
		again = true
	}
	return again
}

// The attempt reacts to the error before a predicate with branches of its own sees it.
func Save(ctx context.Context, c client.Client, w *v1.Widget) error {
	return retry.OnError(retry.DefaultRetry, transient, func() error {
		for range w.Spec.Targets {
			if w.Spec.Paused && w.Spec.Size > 1 {
				w.Spec.Size--
			}
		}
		if err := c.Update(ctx, w); err != nil { // want "stale-retry error"
			ctrl.Log.Error(err, "saving")
			return err
		}
		return nil
	})
}

func repeat(attempt func() error) error { return retry.OnError(retry.DefaultRetry, transient, attempt) }

// Each attempt reads afresh, and one predicate serves them all.
func SaveEach(ctx context.Context, c client.Client, a, b, d client.ObjectKey) error {
	resize := func(key client.ObjectKey) error {
		return repeat(func() error {
			w := &v1.Widget{}
			if err := c.Get(ctx, key, w); err != nil {
				return err
			}
			w.Spec.Size++
			return c.Update(ctx, w)
		})
	}
	return errors.Join(resize(a), resize(b), resize(d))
}
