package clusters

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Both clients write, so each has a cluster of its own.
type mirror struct {
	client.Client
	other client.Client
}

func (r *mirror) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	source := &v1.Widget{}
	if err := r.other.Get(ctx, req.NamespacedName, source); err != nil {
		return ctrl.Result{}, err
	}
	if source.Spec.Paused {
		return ctrl.Result{}, r.other.Delete(ctx, source)
	}
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := r.Client.Get(ctx, req.NamespacedName, w); err != nil {
			return err
		}
		w.Finalizers = source.Finalizers
		return r.Client.Update(ctx, w)
	})
}

// The second client only reads, as one does that goes round the cache.
type uncached struct {
	client.Client
	other client.Client
}

func (r *uncached) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	source := &v1.Widget{}
	if err := r.other.Get(ctx, req.NamespacedName, source); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := r.Client.Get(ctx, req.NamespacedName, w); err != nil {
			return err
		}
		w.Finalizers = source.Finalizers // want "unsafe-retry"
		return r.Client.Update(ctx, w)
	})
}
