package named

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Only the requests for two names take the branch.
type sideBranch struct{ client.Client }

func (r *sideBranch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if req.Name == "primary" || req.Name == "backup" {
		w.Status.Ready = w.Spec.Size > 0
		if err := r.Status().Update(ctx, w); err != nil { // want "unguarded note: .*for one name"
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *sideBranch) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The controller serves one name, and so each of its passes writes.
type singleton struct{ client.Client }

func (r *singleton) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if req.Name != "cluster" {
		return ctrl.Result{}, nil
	}
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = w.Spec.Size > 0
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}

func (r *singleton) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
