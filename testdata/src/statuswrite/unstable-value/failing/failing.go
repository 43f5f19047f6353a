package failing

import (
	"context"
	"errors"
	"fmt"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func validate(w *v1.Widget) error {
	if w.Spec.Image == "" {
		return errors.New("no image is given")
	}
	return nil
}

// A spec stays invalid until someone mends it, and so long each pass brings the next.
type invalid struct{ client.Client }

func (r *invalid) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := validate(w); err != nil {
		w.Status.Message = fmt.Sprintf("%v at %v", err, time.Now()) // want "unstable-value warning: .*while a step keeps failing"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func (r *invalid) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the same failure gives the same text.
type same struct{ client.Client }

func (r *same) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := validate(w); err != nil {
		w.Status.Message = err.Error()
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func (r *same) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the time is that of the first failure.
type once struct{ client.Client }

func (r *once) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := validate(w); err != nil && w.Status.Phase != "Failed" {
		w.Status.Phase = "Failed"
		w.Status.Message = fmt.Sprintf("%v at %v", err, time.Now())
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func (r *once) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
