// Package exits holds deferred writes that run on some returns only.
package exits

import (
	"context"
	"log"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The one return on which the write runs asks for another pass.
type requeued struct{ client.Client }

func (r *requeued) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	dirty := false
	defer func() {
		if !dirty {
			return
		}
		if err := r.Status().Patch(ctx, w, client.Merge); err != nil {
			log.Print(err)
		}
	}()
	if w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	w.Status.Size, dirty = w.Spec.Size, true
	return ctrl.Result{RequeueAfter: time.Second}, nil
}

// Here it does not.
type forgotten struct{ client.Client }

func (r *forgotten) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	dirty := false
	defer func() {
		if !dirty {
			return
		}
		if err := r.Status().Patch(ctx, w, client.Merge); err != nil { // want "swallowed"
			log.Print(err)
		}
	}()
	if w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	w.Status.Size, dirty = w.Spec.Size, true
	return ctrl.Result{}, nil
}
