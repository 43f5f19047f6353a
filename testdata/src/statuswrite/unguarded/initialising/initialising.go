package initialising

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// An early return with a write of its own does not guard the write after it.
type afterInitialising struct{ client.Client }

func (r *afterInitialising) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.Status.Phase == "" {
		w.Status.Phase = "New"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	w.Status.Size = w.Spec.Size
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}
