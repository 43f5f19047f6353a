package mirrored

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The pass stores annotations, but only those that the branch has read, so the branch is a gate.
type mirroring struct{ client.Client }

func (r *mirroring) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w, mirror := &v1.Widget{}, &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	target, ok := w.Annotations["mirror-to"]
	if !ok {
		return ctrl.Result{}, nil
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: target, Name: w.Name}, mirror); err != nil {
		return ctrl.Result{}, err
	}
	mirror.Annotations = w.Annotations
	if err := r.Update(ctx, mirror); err != nil {
		return ctrl.Result{}, err
	}
	mirror.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, mirror)
}

func (r *mirroring) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
