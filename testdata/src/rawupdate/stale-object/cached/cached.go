package cached

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The cache has not seen the first write yet.
type rereads struct{ client.Client }

func (r *rereads) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Spec.Paused = true
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	latest := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, latest); err != nil {
		return ctrl.Result{}, err
	}
	latest.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, latest) // want "stale-object warning"
}

// That write is sent only on the first pass.
type rereadsAtFirst struct{ client.Client }

func (r *rereadsAtFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if !w.Spec.Paused {
		w.Spec.Paused = true
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	latest := &v1.Widget{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), latest); err != nil {
		return ctrl.Result{}, err
	}
	latest.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, latest) // want "stale-object note"
}

// Right: this is another object.
type readsAnother struct{ client.Client }

func (r *readsAnother) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Spec.Paused = true
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	latest := &v1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Name: "parent"}, latest); err != nil {
		return ctrl.Result{}, err
	}
	latest.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, latest)
}

// Right: this reader has no cache.
type readsLive struct{ client.Client }

func (r *readsLive) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Spec.Paused = true
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	latest := &v1.Widget{}
	if err := Live.Get(ctx, req.NamespacedName, latest); err != nil {
		return ctrl.Result{}, err
	}
	latest.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, latest)
}

var Live client.Reader

// The two writes have separate reasons, and the next pass sends only the second.
type meetsRarely struct{ client.Client }

func (r *meetsRarely) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.Spec.Size == 0 {
		sized := w.DeepCopy()
		sized.Spec.Size = 1
		if err := r.Update(ctx, sized); err != nil {
			return ctrl.Result{}, err
		}
	}
	if w.Status.Ready {
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "stale-object note"
}
