package matcher

import (
	"context"

	"github.com/cisco-open/k8s-objectmatcher/patch"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Right: k8s-objectmatcher's patch tells whether a write is needed.
type asks struct{ client.Client }

func (r *asks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	desired := live.DeepCopy()
	desired.Data = w.Spec.Settings
	result, err := patch.DefaultPatchMaker.Calculate(live, desired, patch.IgnoreStatusFields())
	if err != nil || result.IsEmpty() {
		return ctrl.Result{}, err
	}
	klog.InfoS("updating", "patch", result.String())
	if err := patch.DefaultAnnotator.SetLastAppliedAnnotation(desired); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, desired)
}

func (r *asks) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// The patch is only logged.
type logs struct{ client.Client }

func (r *logs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	desired := live.DeepCopy()
	desired.Data = w.Spec.Settings
	result, err := patch.DefaultPatchMaker.Calculate(live, desired, patch.IgnoreStatusFields())
	if err != nil {
		return ctrl.Result{}, err
	}
	klog.InfoS("updating", "patch", result.String())
	if err := patch.DefaultAnnotator.SetLastAppliedAnnotation(desired); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, desired) // want "unguarded warning"
}

func (r *logs) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}
