// Package statuswrite shows that a faulty guard displaces unguarded.
package statuswrite

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A broken guard.
type broken struct{ client.Client }

func (r *broken) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.Status.DeepCopy()
	w.Status.Ready = true
	if reflect.DeepEqual(before, w.Status) { // want "broken-guard error"
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "plain warning"
}

func (r *broken) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A guard that server defaults defeat.
type defaulted struct{ client.Client }

func (r *defaulted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	ports := []corev1.ServicePort{{Port: w.Spec.Size}}
	if reflect.DeepEqual(live.Spec.Ports, ports) { // want "defaulted-guard warning"
		return ctrl.Result{}, nil
	}
	live.Spec.Ports = ports
	return ctrl.Result{}, r.Update(ctx, live) // want "plain warning"
}

func (r *defaulted) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.Service{}).Complete(r)
}
