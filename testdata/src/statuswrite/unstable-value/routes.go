package unstablevalue

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// One value reaches the object by a guarded route, and then by an unguarded one.
type guardedRouteFirst struct{ client.Client }

func (r *guardedRouteFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	now := time.Now().String()
	if w.Status.Hash == "" {
		w.Status.Hash = now
	}
	w.Status.Message = now // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The same, the other way round.
type guardedRouteLast struct{ client.Client }

func (r *guardedRouteLast) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	now := time.Now().String()
	w.Status.Message = now
	if w.Status.Hash == "" {
		w.Status.Hash = now // want "unstable-value error"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Both routes are guarded.
type bothRoutesGuarded struct{ client.Client }

func (r *bothRoutesGuarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	now := time.Now().String()
	if w.Status.Message == "" {
		w.Status.Message = now
	}
	if w.Status.Hash == "" {
		w.Status.Hash = now
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
