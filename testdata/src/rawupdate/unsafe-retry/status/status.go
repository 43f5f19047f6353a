package status

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// No one else writes the members of a Gizmo.
type gizmos struct{ client.Client }

func (r *gizmos) Reconcile(ctx context.Context, old *v1.Gizmo) (ctrl.Result, error) {
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Gizmo{}
		if err := r.Get(ctx, client.ObjectKeyFromObject(old), latest); err != nil {
			return err
		}
		latest.Status.Members = append(old.Status.Members, old.Spec.Image) // want "unsafe-retry note"
		return r.Status().Update(ctx, latest)
	})
}

type widgets struct{ client.Client }

func (r *widgets) Reconcile(ctx context.Context, old *v1.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := r.Get(ctx, client.ObjectKeyFromObject(old), latest); err != nil {
			return err
		}
		latest.Status.Members = append(old.Status.Members, old.Spec.Image) // want "unsafe-retry warning.*what status.guests has changed"
		return r.Status().Update(ctx, latest)
	})
}

type guests struct{ client.Client }

func (r *guests) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	w.Status.Members = append(w.Status.Members, "guest")
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The conditions come from elsewhere, and the old ones are sent back.
type display struct{ client.Client }

func (r *display) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	message := ""
	for _, condition := range w.Status.Conditions {
		if condition.Type == "Deployed" {
			message = condition.Message
		}
	}
	w.Status.Message = message
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := r.Get(ctx, req.NamespacedName, latest); err != nil {
			return err
		}
		latest.Status = w.Status // want "unsafe-retry warning"
		return r.Status().Update(ctx, latest)
	})
}

// Right: the status is all its own.
type sole struct{ client.Client }

func (r *sole) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	g := &v1.Gizmo{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	g.Status.Message = "was " + g.Status.Phase
	g.Status.Phase = "Running"
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Gizmo{}
		if err := r.Get(ctx, req.NamespacedName, latest); err != nil {
			return err
		}
		latest.Status = g.Status
		return r.Status().Update(ctx, latest)
	})
}
