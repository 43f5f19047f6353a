package guarded

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func save(ctx context.Context, c client.Client, w *v1.Widget, message string) error {
	old := w.Status.DeepCopy()
	w.Status.Message = message
	if equality.Semantic.DeepEqual(old, &w.Status) {
		return nil
	}
	return c.Status().Update(ctx, w) // want "flip-flop error"
}

// Each write is guarded, but each undoes the other.
type undoing struct{ client.Client }

func (r *undoing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := save(ctx, r, w, "working"); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, save(ctx, r, w, "idle")
}

func (r *undoing) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func mark(ctx context.Context, c client.Client, w *v1.Widget, phase string) error {
	old := w.Status.DeepCopy()
	w.Status.Phase = phase
	if equality.Semantic.DeepEqual(old, &w.Status) {
		return nil
	}
	return c.Status().Update(ctx, w)
}

// Right: the first value is written only once.
type firstTimeOnly struct{ client.Client }

func (r *firstTimeOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "" {
		if err := mark(ctx, r, w, "Starting"); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, mark(ctx, r, w, "Running")
}

func (r *firstTimeOnly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
