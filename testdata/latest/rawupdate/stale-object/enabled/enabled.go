package enabled

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func newManager() (ctrl.Manager, error) {
	return ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{
		EnableReadYourWritesConsistency: ptr.To(true),
	}}})
}

// The second Get waits for the first Update.
type awaited struct{ client.Client }

func (r *awaited) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	cm.Data["a"] = "1"
	if err := r.Update(ctx, cm); err != nil {
		return ctrl.Result{}, err
	}
	again := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, again); err != nil {
		return ctrl.Result{}, err
	}
	again.Data["b"] = "2"
	return ctrl.Result{}, r.Update(ctx, again)
}

// The second Get opts out.
type optsOut struct{ client.Client }

func (r *optsOut) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	cm.Data["a"] = "1"
	if err := r.Update(ctx, cm); err != nil {
		return ctrl.Result{}, err
	}
	again := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, again, client.DisableReadYourWritesConsistency); err != nil {
		return ctrl.Result{}, err
	}
	again.Data["b"] = "2"
	return ctrl.Result{}, r.Update(ctx, again) // want "stale-object"
}
