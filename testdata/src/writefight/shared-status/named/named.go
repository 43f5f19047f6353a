package named

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Two controllers replace the status of Widgets with different constant names.
type blue struct{ client.Client }

func (r *blue) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Name: "blue"}, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status = v1.WidgetStatus{Phase: "Live"}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

type green struct{ client.Client }

func (r *green) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Name: "green"}, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status = v1.WidgetStatus{Phase: "Idle"}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
