package meant

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type waiting struct{ client.Client }

func (r *waiting) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if w.Spec.Paused {
		w.Status.Phase = "Waiting"
		_ = r.Status().Update(ctx, w) // want "discarded note"
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	w.Status.Phase = "Done"
	_ = r.Status().Update(ctx, w) // want "discarded warning"
	return ctrl.Result{}, nil
}

// Each error leaves its goroutine by a channel too.
func resizeAll(ctx context.Context, c client.Client, widgets []*v1.Widget) (all error) {
	var group errgroup.Group
	failures := make(chan error, len(widgets))
	for _, w := range widgets {
		group.Go(func() error {
			err := c.Update(ctx, w)
			failures <- err
			return err
		})
	}
	_ = group.Wait()
	close(failures)
	for err := range failures {
		all = errors.Join(all, err)
	}
	return all
}

func pause(ctx context.Context, c client.Client, w *v1.Widget) error {
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Paused = true
	err := c.Patch(ctx, w, base)
	if err != nil {
		ctrl.Log.Error(err, "pause")
	}
	return err
}

// The callee logs the error, and no queue is there to be told.
func Pause(ctx context.Context, c client.Client, w *v1.Widget) {
	pause(ctx, c, w) // want "discarded note"
}

type pausing struct{ client.Client }

func (r *pausing) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	pause(ctx, r.Client, w) // want "discarded warning"
	return ctrl.Result{}, nil
}

func ensure(ctx context.Context, c client.Client, w *v1.Widget) error {
	return client.IgnoreAlreadyExists(c.Create(ctx, w))
}

func load(ctx context.Context, c client.Client) error { return ensure(ctx, c, &v1.Widget{}) }

// Load makes the same write, and returns its error.
func Warm(ctx context.Context, c client.Client) {
	load(ctx, c) // want "discarded note"
}

func Load(ctx context.Context, c client.Client) error { return load(ctx, c) }

// Here the write is all that the call is for.
func Ensure(ctx context.Context, c client.Client, w *v1.Widget) {
	ensure(ctx, c, w) // want "discarded error"
}
