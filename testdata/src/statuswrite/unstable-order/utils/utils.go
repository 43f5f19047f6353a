package utils

import (
	"context"

	"k8s.io/utils/set"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The set of k8s.io/utils is a map.
type unsorted struct{ client.Client }

func (r *unsorted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Members = set.KeySet(w.Spec.Settings).UnsortedList() // want "unstable-order"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *unsorted) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: this list is sorted.
type sorted struct{ client.Client }

func (r *sorted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Members = set.KeySet(w.Spec.Settings).SortedList()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *sorted) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
