// Package phased has a controller whose phases lie in another package.
package phased

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/phased/stamp"
)

type widgets struct{ client.Client }

func (r *widgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.LastSync == nil {
		return ctrl.Result{}, stamp.Once{Client: r.Client}.Reconcile(ctx, w)
	}
	return ctrl.Result{}, stamp.Always{Client: r.Client}.Reconcile(ctx, w)
}

func (r *widgets) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
