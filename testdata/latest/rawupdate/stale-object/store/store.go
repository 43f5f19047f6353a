package store

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/consistency"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The cache is checked before the second Get.
type checked struct {
	client.Client
	store consistency.ConsistencyStore
}

func (r *checked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	cm.Data["a"] = "1"
	if err := r.Update(ctx, cm); err != nil {
		return ctrl.Result{}, err
	}
	r.store.WroteAt(req.NamespacedName, cm.UID, corev1.Resource("configmaps"), cm.ResourceVersion)
	if err := r.store.EnsureReady(req.NamespacedName); err != nil {
		return ctrl.Result{}, err
	}
	again := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, again); err != nil {
		return ctrl.Result{}, err
	}
	again.Data["b"] = "2"
	return ctrl.Result{}, r.Update(ctx, again)
}

// The cache is checked only before the first Update.
type checkedEarlier struct {
	client.Client
	store consistency.ConsistencyStore
}

func (r *checkedEarlier) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.store.EnsureReady(req.NamespacedName); err != nil {
		return ctrl.Result{}, err
	}
	cm.Data["a"] = "1"
	if err := r.Update(ctx, cm); err != nil {
		return ctrl.Result{}, err
	}
	r.store.WroteAt(req.NamespacedName, cm.UID, corev1.Resource("configmaps"), cm.ResourceVersion)
	again := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, again); err != nil {
		return ctrl.Result{}, err
	}
	again.Data["b"] = "2"
	return ctrl.Result{}, r.Update(ctx, again) // want "stale-object"
}
