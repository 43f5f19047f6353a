package slots

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Right: each item goes to a slot of its own, whatever the order.
type slots struct{ client.Client }

func (r *slots) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var all v1.WidgetList
	if err := r.List(ctx, &all); err != nil {
		return ctrl.Result{}, err
	}
	names := make([]string, len(all.Items))
	for _, other := range all.Items {
		names[other.Spec.Size] = other.Name
	}
	w.Status.Members = names
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
