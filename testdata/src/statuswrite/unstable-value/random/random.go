package random

import (
	"context"
	"crypto/rand"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// rand.Read fills the slice that it is given.
type rotates struct{ client.Client }

func (r *rotates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	key := make([]byte, 32)
	rand.Read(key)
	secret.Data = map[string][]byte{"key": key} // want "unstable-value error"
	return ctrl.Result{}, r.Update(ctx, secret)
}

func (r *rotates) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.Secret{}).Complete(r)
}

// Right: the key is made once.
type keeps struct{ client.Client }

func (r *keeps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if len(secret.Data["key"]) > 0 {
		return ctrl.Result{}, nil
	}
	key := make([]byte, 32)
	rand.Read(key)
	secret.Data = map[string][]byte{"key": key}
	return ctrl.Result{}, r.Update(ctx, secret)
}

func (r *keeps) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.Secret{}).Complete(r)
}
