package sway

import (
	"context"
	"reflect"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The write is for equal sides.
type forEqual struct{ client.Client }

func (r *forEqual) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if reflect.DeepEqual(w.Status, &v1.WidgetStatus{}) { // want "broken-guard error: .*never sent"
		w.Status.Phase = "New"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

// A second check works.
type checkedAgain struct{ client.Client }

func (r *checkedAgain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	status := &v1.WidgetStatus{Size: w.Spec.Size}
	if reflect.DeepEqual(w.Status, status) { // want "broken-guard note: .*only a later check"
		return ctrl.Result{}, nil
	}
	if reflect.DeepEqual(w.Status, *status) {
		return ctrl.Result{}, nil
	}
	w.Status = *status
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
