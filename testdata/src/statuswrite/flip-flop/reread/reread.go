package reread

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func setPhase(ctx context.Context, c client.Client, key client.ObjectKey, phase string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if w.Status.Phase == phase {
			return nil
		}
		w.Status.Phase = phase
		return c.Status().Update(ctx, w) // want "flip-flop error"
	})
}

// Each write reads the object afresh, and undoes the other.
type both struct{ client.Client }

func (r *both) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := setPhase(ctx, r, req.NamespacedName, "Working"); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, setPhase(ctx, r, req.NamespacedName, "Done")
}

func (r *both) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the writes go to two objects.
type two struct{ client.Client }

func (r *two) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := setPhase(ctx, r, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.Image}, "Working"); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, setPhase(ctx, r, req.NamespacedName, "Done")
}

func (r *two) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
