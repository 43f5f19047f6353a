package helpers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// CreateOrPatch takes no lock.
type patches struct{ client.Client }

func (r *patches) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: "token"}}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, secret, func() error { // want "unlocked-list warning"
		secret.Finalizers = append(secret.Finalizers, "example.com/in-use")
		return nil
	})
	return ctrl.Result{}, err
}

// Right: CreateOrUpdate sends the version.
type updates struct{ client.Client }

func (r *updates) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: "token"}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, secret, func() error {
		controllerutil.AddFinalizer(secret, "example.com/in-use")
		return nil
	})
	return ctrl.Result{}, err
}

// A patch helper takes none either.
type helped struct{ client.Client }

func (r *helped) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	helper, err := patch.NewHelper(secret, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.AddFinalizer(secret, "example.com/in-use")
	return ctrl.Result{}, helper.Patch(ctx, secret) // want "unlocked-list note"
}

// Right: the reference makes the object its own child.
type adopts struct{ client.Client }

func (r *adopts) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(secret.DeepCopy())
	controls := true
	secret.OwnerReferences = append(secret.OwnerReferences, metav1.OwnerReference{Kind: "Widget", Name: w.Name, UID: w.UID, Controller: &controls})
	return ctrl.Result{}, r.Patch(ctx, secret, base)
}

// One owner among several.
type shares struct{ client.Client }

func (r *shares) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(secret.DeepCopy())
	controls := false
	secret.OwnerReferences = append(secret.OwnerReferences, metav1.OwnerReference{Kind: "Widget", Name: w.Name, UID: w.UID, Controller: &controls})
	return ctrl.Result{}, r.Patch(ctx, secret, base) // want "unlocked-list warning"
}

// At teardown, from a kind that no one else finalizes.
type releases struct{ client.Client }

func (r *releases) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if w.DeletionTimestamp == nil {
		return ctrl.Result{}, nil
	}
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, cm); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(cm.DeepCopy())
	controllerutil.RemoveFinalizer(cm, "example.com/in-use")
	return ctrl.Result{}, r.Patch(ctx, cm, base) // want "unlocked-list note"
}

// The controllers above finalize Secrets too.
type releasesShared struct{ client.Client }

func (r *releasesShared) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if w.DeletionTimestamp == nil {
		return ctrl.Result{}, nil
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(secret.DeepCopy())
	controllerutil.RemoveFinalizer(secret, "example.com/other")
	return ctrl.Result{}, r.Patch(ctx, secret, base) // want "unlocked-list warning"
}

// The server refuses a list that would bring a finalizer back to an object that is being deleted.
type releasesOwn struct{ client.Client }

func (r *releasesOwn) Reconcile(ctx context.Context, secret *corev1.Secret) (ctrl.Result, error) {
	if secret.DeletionTimestamp == nil {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(secret.DeepCopy())
	controllerutil.RemoveFinalizer(secret, "example.com/own")
	return ctrl.Result{}, r.Patch(ctx, secret, base)
}
