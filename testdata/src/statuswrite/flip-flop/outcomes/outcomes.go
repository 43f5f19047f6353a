// Package outcomes holds passes in which the result of a first write decides whether there is a second.
package outcomes

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func hold(ctx context.Context, c client.Client, w *v1.Widget) (ctrl.Result, error) {
	if !w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Held"
	if err := c.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}

// A result that is not zero ends the pass.
type byIsZero struct{ client.Client }

func (r *byIsZero) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if res, err := hold(ctx, r.Client, w); err != nil || !res.IsZero() {
		return res, err
	}
	w.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// So does a delay.
type byDelay struct{ client.Client }

func (r *byDelay) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if res, err := hold(ctx, r.Client, w); err != nil || res.RequeueAfter > 0 {
		return res, err
	}
	w.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// And a comparison with the empty result.
type byComparison struct{ client.Client }

func (r *byComparison) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if res, err := hold(ctx, r.Client, w); err != nil || res != (ctrl.Result{}) {
		return res, err
	}
	w.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The result is dropped, so a paused Widget gets both phases.
type ignored struct{ client.Client }

func (r *ignored) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if res, err := hold(ctx, r.Client, w); err != nil {
		return res, err
	}
	w.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "flip-flop"
}
