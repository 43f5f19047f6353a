package snapshots

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The check finds the difference that the other controller has made.
func save(ctx context.Context, c client.Client, before, after *v1.Widget) error {
	if equality.Semantic.DeepEqual(before.Status, after.Status) {
		return nil
	}
	return c.Status().Patch(ctx, after, client.MergeFrom(before)) // want "shared-object warning"
}

type starter struct{ client.Client }

func (r *starter) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	before := w.DeepCopy()
	w.Status.Phase = "Running"
	return ctrl.Result{}, save(ctx, r.Client, before, w)
}

type stopper struct{ client.Client }

func (r *stopper) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	before := w.DeepCopy()
	w.Status.Phase = "Stopped"
	return ctrl.Result{}, save(ctx, r.Client, before, w)
}

// Right: another field.
type greeter struct{ client.Client }

func (r *greeter) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	before := w.DeepCopy()
	w.Status.Message = "hello"
	return ctrl.Result{}, save(ctx, r.Client, before, w)
}
