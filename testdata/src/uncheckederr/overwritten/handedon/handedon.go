package handedon

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type option func() error

func withError(err error) option { return func() error { return err } }

func finish(ctx context.Context, c client.Client, w *v1.Widget, earlier option) error {
	return errors.Join(earlier(), c.Status().Update(ctx, w))
}

// Right: the deferred call is handed the error that it replaces.
func Summarised(ctx context.Context, c client.Client, w *v1.Widget) (result ctrl.Result, err error) {
	defer func() {
		err = finish(ctx, c, w, withError(err))
	}()
	err = c.Update(ctx, w)
	return result, err
}

type change func(*v1.Widget) bool

func save(ctx context.Context, c client.Client, w *v1.Widget, edit change) error {
	if !edit(w) {
		return nil
	}
	return c.Update(ctx, w)
}

// Right: a flag that the callback sets tells whether there was a write.
func Flagged(ctx context.Context, c client.Client, w *v1.Widget) error {
	changed := false
	err := save(ctx, c, w, func(w *v1.Widget) bool {
		changed, w.Spec.Paused = w.Spec.Paused, false
		return changed
	})
	if changed {
		return err
	}
	return nil
}
