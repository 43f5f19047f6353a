// Package gizmos has a controller that the tests of the sibling packages start, or do not.
package gizmos

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	gizmo := &v1.Gizmo{}
	if err := r.Get(ctx, req.NamespacedName, gizmo); err != nil || gizmo.Status.Ready || gizmo.Namespace == "archive" {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(gizmo.DeepCopy())
	gizmo.Status.Ready = true
	return ctrl.Result{}, r.Status().Patch(ctx, gizmo, base)
}

func Register(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Gizmo{}).Complete(&Reconciler{mgr.GetClient()})
}
