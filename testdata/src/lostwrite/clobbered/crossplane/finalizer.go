package crossplane

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Crossplane's finalizer helper sends an Update, whose reply replaces the status.
type before struct{ client.Client }

func (r *before) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Creating"
	if err := resource.NewAPIFinalizer(r.Client, "example.com/cleanup").AddFinalizer(ctx, w); err != nil { // want "clobbered"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the status is set afterwards.
type after struct{ client.Client }

func (r *after) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := resource.NewAPIFinalizer(r.Client, "example.com/cleanup").AddFinalizer(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Creating"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
