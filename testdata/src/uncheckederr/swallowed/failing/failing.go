package failing

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Right: the helper hands back the error that it was given, so the pass fails anyway.
type reports struct{ client.Client }

func (r *reports) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{}, r.fail(ctx, w, err)
	}
	return ctrl.Result{}, nil
}

func (r *reports) fail(ctx context.Context, w *v1.Widget, cause error) error {
	w.Status.Phase = "Failed"
	if err := r.Status().Update(ctx, w); err != nil {
		ctrl.Log.Error(err, "saving the failure")
	}
	return cause
}
