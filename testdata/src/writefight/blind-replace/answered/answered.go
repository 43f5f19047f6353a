package answered

import (
	"context"
	"maps"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "example.com/fixtures/api/v1"
)

// What another adds is a difference, which brings the write. That other writer is only assumed.
type compared struct{ client.Client }

func (r *compared) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	live := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	if maps.Equal(live.Annotations, w.Spec.Settings) {
		return ctrl.Result{}, nil
	}
	live.Annotations = w.Spec.Settings // want "blind-replace note"
	return ctrl.Result{}, r.Update(ctx, live)
}

func (r *compared) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.Secret{}).Complete(reconcile.AsReconciler(r.Client, r))
}

// Nothing tells the controller of what another adds, so the two do not take turns.
type unwatched struct{ client.Client }

func (r *unwatched) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	live := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	if maps.Equal(live.Annotations, w.Spec.Settings) {
		return ctrl.Result{}, nil
	}
	live.Annotations = w.Spec.Settings // want "blind-replace note"
	return ctrl.Result{}, r.Update(ctx, live)
}

func (r *unwatched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(reconcile.AsReconciler(r.Client, r))
}

// Load balancers keep annotations on Services, though none is in the analysed code.
type service struct{ client.Client }

func (r *service) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	live := &corev1.Service{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	live.Annotations = w.Spec.Settings // want "blind-replace note"
	return ctrl.Result{}, r.Update(ctx, live)
}

// Nothing shows that anyone else annotates this.
type unshared struct{ client.Client }

func (r *unshared) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	live := &corev1.LimitRange{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	live.Annotations = w.Spec.Settings // want "blind-replace note"
	return ctrl.Result{}, r.Update(ctx, live)
}

// The revision is erased when the replicas change, and putting it back causes no write.
type onlyForSpec struct{ client.Client }

func (r *onlyForSpec) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	if equality.Semantic.DeepEqual(live.Spec.Replicas, w.Spec.Replicas) {
		return ctrl.Result{}, nil
	}
	live.Annotations = w.Spec.Settings // want "blind-replace note"
	return ctrl.Result{}, r.Update(ctx, live)
}

// DeepDerivative overlooks the entries that others add.
type derivative struct{ client.Client }

func (r *derivative) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	live := &corev1.Service{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	if equality.Semantic.DeepDerivative(w.Spec.Settings, live.Annotations) {
		return ctrl.Result{}, nil
	}
	live.Annotations = w.Spec.Settings // want "blind-replace note"
	return ctrl.Result{}, r.Update(ctx, live)
}

// The options keep the metadata out of the comparison.
type selective struct{ client.Client }

func (r *selective) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	live, desired := &corev1.ResourceQuota{}, &corev1.ResourceQuota{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	if cmp.Equal(live, desired, cmpopts.IgnoreFields(corev1.ResourceQuota{}, "ObjectMeta")) {
		return ctrl.Result{}, nil
	}
	desired.ResourceVersion = live.ResourceVersion
	return ctrl.Result{}, r.Update(ctx, desired) // want "blind-replace note"
}
