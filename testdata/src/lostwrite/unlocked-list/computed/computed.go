package computed

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// The list that was read, with one more entry.
type spelled struct{ client.Client }

func (r *spelled) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(map[string]any{"metadata": map[string]any{"finalizers": append(secret.Finalizers, "example.com/in-use")}})
	return ctrl.Result{}, r.Patch(ctx, secret, client.RawPatch(types.MergePatchType, data)) // want "unlocked-list warning"
}

// Right: the patch holds the version.
type locked struct{ client.Client }

func (r *locked) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(map[string]any{"metadata": map[string]any{"finalizers": append(secret.Finalizers, "example.com/in-use"), "resourceVersion": secret.ResourceVersion}})
	return ctrl.Result{}, r.Patch(ctx, secret, client.RawPatch(types.MergePatchType, data))
}

// Right: every entry is meant to go.
type cleared struct{ client.Client }

func (r *cleared) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	data := []byte(`{"metadata":{"finalizers":null}}`)
	return ctrl.Result{}, r.Patch(ctx, secret, client.RawPatch(types.MergePatchType, data))
}

// A difference leaves out the version, which both have.
type difference struct{ client.Client }

func (r *difference) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	old := secret.DeepCopy()
	controllerutil.AddFinalizer(secret, "example.com/in-use")
	before, _ := json.Marshal(old)
	after, _ := json.Marshal(secret)
	data, _ := strategicpatch.CreateTwoWayMergePatch(before, after, secret)
	return ctrl.Result{}, r.Patch(ctx, secret, client.RawPatch(types.MergePatchType, data)) // want "unlocked-list warning"
}

// Right: only the new object has a version.
type lockedDifference struct{ client.Client }

func (r *lockedDifference) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	old := secret.DeepCopy()
	old.ResourceVersion = ""
	controllerutil.AddFinalizer(secret, "example.com/in-use")
	before, _ := json.Marshal(old)
	after, _ := json.Marshal(secret)
	data, _ := strategicpatch.CreateTwoWayMergePatch(before, after, secret)
	return ctrl.Result{}, r.Patch(ctx, secret, client.RawPatch(types.MergePatchType, data))
}
