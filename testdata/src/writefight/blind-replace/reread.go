package blindreplace

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The metadata comes from an earlier read of the same kind.
type earlierMetadata struct{ client.Client }

func (r *earlierMetadata) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	latest := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, latest); err != nil {
		return ctrl.Result{}, err
	}
	latest.ObjectMeta = w.ObjectMeta
	latest.Spec.Size = 3
	return ctrl.Result{}, r.Update(ctx, latest)
}
