package upsert

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Each entry is updated where it is, and appended only once.
type updateOrAppend struct{ client.Client }

func (r *updateOrAppend) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	for name, reason := range w.Spec.Settings {
		putReason(w, name, reason)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func putReason(w *v1.Widget, name, reason string) {
	for i := range w.Status.Conditions {
		if w.Status.Conditions[i].Type == name {
			w.Status.Conditions[i].Reason = reason
			return
		}
	}
	w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{Type: name, Reason: reason})
}

// Each entry is updated where it is, and appended only once.
type withFlag struct{ client.Client }

func (r *withFlag) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	for name, reason := range w.Spec.Settings {
		found := false
		for i := range w.Status.Conditions {
			if w.Status.Conditions[i].Type == name {
				w.Status.Conditions[i].Reason, found = reason, true
			}
		}
		if !found {
			w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{Type: name, Reason: reason})
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The same, in a helper that returns the list.
type updateOrAppendInHelper struct{ client.Client }

func (r *updateOrAppendInHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	for name, reason := range w.Spec.Settings {
		w.Status.Conditions = withReason(w.Status.Conditions, name, reason)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func withReason(conditions []metav1.Condition, name, reason string) []metav1.Condition {
	for i := range conditions {
		if conditions[i].Type == name {
			conditions[i].Reason = reason
			return conditions
		}
	}
	return append(conditions, metav1.Condition{Type: name, Reason: reason})
}
