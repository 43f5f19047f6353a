package children

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Two controllers keep Roles of their own, so neither is the other's rival. Labels of one's own child are left alone.
type widgets struct{ client.Client }

func (r *widgets) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name + "-widget"}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, role, func() error {
		role.Labels = map[string]string{"widget": w.Name}
		role.Annotations = w.Spec.Settings // want "blind-replace note"
		return nil
	})
	return ctrl.Result{}, err
}

type gizmos struct{ client.Client }

func (r *gizmos) Reconcile(ctx context.Context, g *v1.Gizmo) (ctrl.Result, error) {
	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Namespace: g.Namespace, Name: g.Name + "-gizmo"}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, role, func() error {
		role.Annotations = g.Spec.Settings // want "blind-replace note"
		return nil
	})
	return ctrl.Result{}, err
}

// One controller makes a quota, and another annotates quotas.
type quotas struct{ client.Client }

func desiredQuota(w *v1.Widget) *corev1.ResourceQuota {
	return &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"widget": w.Name}}}
}

func (r *quotas) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	desired := desiredQuota(w)
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, quota, func() error {
		quota.Annotations = desired.Annotations // want "blind-replace warning.*what children.billing has added"
		return nil
	})
	return ctrl.Result{}, err
}

type billing struct{ client.Client }

func (r *billing) Reconcile(ctx context.Context, quota *corev1.ResourceQuota) (ctrl.Result, error) {
	base := client.MergeFrom(quota.DeepCopy())
	metav1.SetMetaDataAnnotation(&quota.ObjectMeta, "billed", "true")
	return ctrl.Result{}, r.Patch(ctx, quota, base)
}

// The data is spared where the bundle is asked for.
type bundles struct{ client.Client }

const inject = "service.beta.openshift.io/inject-cabundle"

func desiredConfig(w *v1.Widget) *corev1.ConfigMap {
	config := &corev1.ConfigMap{Data: map[string]string{"image": w.Spec.Image}}
	if w.Spec.Paused {
		config.Annotations = map[string]string{inject: "true"}
	}
	return config
}

func (r *bundles) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	desired := desiredConfig(w)
	config := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, config, func() error {
		if _, injected := desired.Annotations[inject]; !injected {
			config.Data = desired.Data
		}
		return nil
	})
	return ctrl.Result{}, err
}
