package behind

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// save writes some fields of a status to the latest version of the object.
func save(ctx context.Context, c client.Client, w *v1.Widget, set func(*v1.WidgetStatus)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), latest); err != nil {
			return err
		}
		set(&latest.Status)
		return c.Status().Update(ctx, latest)
	})
}

// The size is recorded on the object in hand alone.
type forgets struct{ client.Client }

func (r *forgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Size = w.Spec.Size // want "unsaved warning: .*read anew"
	return ctrl.Result{}, save(ctx, r, w, func(s *v1.WidgetStatus) { s.Phase = "Running" })
}

func (r *forgets) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the field is carried over.
type field struct{ client.Client }

func (r *field) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Size = w.Spec.Size
	return ctrl.Result{}, save(ctx, r, w, func(s *v1.WidgetStatus) { s.Size = w.Status.Size })
}

func (r *field) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: all of the status is.
type whole struct{ client.Client }

func (r *whole) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Size = w.Spec.Size
	return ctrl.Result{}, save(ctx, r, w, func(s *v1.WidgetStatus) { *s = w.Status })
}

func (r *whole) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the object in hand is brought up to date with what has been saved.
type mirrors struct{ client.Client }

func (r *mirrors) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := save(ctx, r, w, func(s *v1.WidgetStatus) { s.Size = w.Spec.Size }); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Size = w.Spec.Size
	return ctrl.Result{}, save(ctx, r, w, func(s *v1.WidgetStatus) { s.Phase = "Running" })
}

func (r *mirrors) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
