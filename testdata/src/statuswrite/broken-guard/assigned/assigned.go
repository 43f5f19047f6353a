package assigned

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func ready() v1.WidgetStatus { return v1.WidgetStatus{Ready: true} }

// The status is assigned whole, in both sides.
type alias struct{ client.Client }

func (r *alias) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *alias) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w
	w.Status = ready()
	if equality.Semantic.DeepEqual(before.Status, w.Status) { // want "broken-guard error"
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right.
type copied struct{ client.Client }

func (r *copied) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *copied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.DeepCopy()
	w.Status = ready()
	if equality.Semantic.DeepEqual(before.Status, w.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// An address is compared with itself.
type address struct{ client.Client }

func (r *address) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *address) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w
	w.Status.Ready = true
	if &before.Status == &w.Status { // want "broken-guard error"
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The status is copied out and back, and only the map that both sides share is changed.
func PutBack(ctx context.Context, c client.Client, w *v1.Widget) error {
	before := *w
	status := w.Status
	status.Settings["seen"] = "true"
	w.Status = status
	if equality.Semantic.DeepEqual(before.Status, w.Status) { // want "broken-guard error"
		return nil
	}
	return c.Status().Update(ctx, w)
}

// Right: a field of the copy is changed.
func PutBackChanged(ctx context.Context, c client.Client, w *v1.Widget) error {
	before := *w
	status := w.Status
	status.Ready = true
	w.Status = status
	if equality.Semantic.DeepEqual(before.Status, w.Status) {
		return nil
	}
	return c.Status().Update(ctx, w)
}
