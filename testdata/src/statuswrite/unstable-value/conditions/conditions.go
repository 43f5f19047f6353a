package conditions

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A helper keeps the old time, but stores the new message, and says that it has changed.
type inMessage struct{ client.Client }

func (r *inMessage) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done", Message: fmt.Sprint("at ", time.Now())}) { // want "unstable-value error"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func (r *inMessage) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A condition that is found is part of the status.
type throughPointer struct{ client.Client }

func (r *throughPointer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if ready := meta.FindStatusCondition(w.Status.Conditions, "Ready"); ready != nil {
		ready.LastTransitionTime = metav1.Now() // want "unstable-value warning"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *throughPointer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: it is stamped only when it turns.
type onTransition struct{ client.Client }

func (r *onTransition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if ready := meta.FindStatusCondition(w.Status.Conditions, "Ready"); ready != nil && ready.Status != metav1.ConditionTrue {
		ready.Status, ready.LastTransitionTime = metav1.ConditionTrue, metav1.Now()
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *onTransition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A status that is built afresh has no old time to keep.
type freshStatus struct{ client.Client }

func (r *freshStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	status := v1.WidgetStatus{Ready: true}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	w.Status = status // want "unstable-value warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *freshStatus) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: it starts from the old conditions.
type carriedOver struct{ client.Client }

func (r *carriedOver) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	status := v1.WidgetStatus{Conditions: w.Status.Conditions}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	w.Status = status
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *carriedOver) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: fresh conditions are merged into the old ones.
type mergedBack struct{ client.Client }

func (r *mergedBack) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var fresh []metav1.Condition
	meta.SetStatusCondition(&fresh, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	for _, c := range fresh {
		meta.SetStatusCondition(&w.Status.Conditions, c)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *mergedBack) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
