package leaving

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// The status of an object that goes away is not missed.
type leaving struct{ client.Client }

func (r *leaving) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Size = w.Spec.Size
	if w.DeletionTimestamp != nil {
		controllerutil.RemoveFinalizer(w, "example.com/cleanup")
		if err := r.Update(ctx, w); err != nil { // want "clobbered note"
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// This one stays.
type staying struct{ client.Client }

func (r *staying) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Size = w.Spec.Size
	if w.Spec.Paused {
		controllerutil.RemoveFinalizer(w, "example.com/cleanup")
		if err := r.Update(ctx, w); err != nil { // want "clobbered error"
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
