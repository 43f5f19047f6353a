// Package returns holds reconcilers with two successful returns, of which only one can follow the write.
package returns

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The early return is infeasible after the write, and the final return reports success.
type emptyResult struct{ client.Client }

func (r *emptyResult) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	size := w.Spec.Size
	if size == 1 || size == 2 {
		w.Status.Size = size
		if err := r.Status().Patch(ctx, w, client.Merge); err != nil { // want "swallowed"
			log.Print(err)
		}
	}
	if size == 3 {
		return ctrl.Result{}, nil
	}
	log.Print("resized")
	return ctrl.Result{}, nil
}

// The only feasible return after the write requeues.
type requeueResult struct{ client.Client }

func (r *requeueResult) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	size := w.Spec.Size
	if size == 1 || size == 2 {
		w.Status.Size = size
		if err := r.Status().Patch(ctx, w, client.Merge); err != nil {
			log.Print(err)
		}
	}
	if size == 3 {
		return ctrl.Result{}, nil
	}
	log.Print("resized")
	return ctrl.Result{Requeue: true}, nil
}
