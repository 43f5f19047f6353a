package sources

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Two maps go into one list, which one sort mends.
type gatherer struct{ client.Client }

func (r *gatherer) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	base := client.MergeFrom(w.DeepCopy())
	var members []string
	for name := range w.Labels {
		members = append(members, name)
	}
	for name := range w.Spec.Settings {
		members = append(members, name) // want "unstable-order warning"
	}
	w.Status.Members = members
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}
