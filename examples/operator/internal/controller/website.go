// Package controller holds the operator's two controllers.
package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/website/api/v1"
	"example.com/website/internal/status"
)

// WebsiteReconciler keeps a Website's page in a ConfigMap.
type WebsiteReconciler struct {
	client.Client
}

// Reconcile publishes the page and says so in the status.
func (r *WebsiteReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	site := &v1.Website{}
	if err := r.Get(ctx, req.NamespacedName, site); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.publish(ctx, site); err != nil {
		return ctrl.Result{}, err
	}

	before := site.DeepCopy()
	site.Status.Published = true
	// Fault: the error is never read, so a failed write looks like a success.
	status.SyncStatus(ctx, r.Client, before, site)
	return ctrl.Result{}, nil
}

func (r *WebsiteReconciler) publish(ctx context.Context, site *v1.Website) error {
	page := &corev1.ConfigMap{}
	err := r.Get(ctx, client.ObjectKeyFromObject(site), page)
	if apierrors.IsNotFound(err) {
		return r.create(ctx, site)
	}
	if err != nil || page.Data["index.html"] == site.Spec.Page {
		return err
	}
	page.Data = map[string]string{"index.html": site.Spec.Page}
	// Fault: after a conflict nothing tries again, and the old page stays.
	if err := r.Update(ctx, page); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "could not update the page")
	}
	return nil
}

func (r *WebsiteReconciler) create(ctx context.Context, site *v1.Website) error {
	page := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: site.Namespace, Name: site.Name},
		Data:       map[string]string{"index.html": site.Spec.Page},
	}
	if err := ctrl.SetControllerReference(site, page, r.Scheme()); err != nil {
		return err
	}
	return r.Create(ctx, page)
}

// SetupWithManager registers the controller.
func (r *WebsiteReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1.Website{}).
		Owns(&corev1.ConfigMap{}).
		Complete(r)
}
