package controller

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	v1 "example.com/website/api/v1"
	"example.com/website/internal/status"
)

// HealthReconciler reports how many of a Website's servers are ready.
type HealthReconciler struct {
	client.Client
}

// Reconcile copies the count from the Deployment of the same name.
func (r *HealthReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	site := &v1.Website{}
	if err := r.Get(ctx, req.NamespacedName, site); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	servers := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, servers); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}

	before := site.DeepCopy()
	site.Status.ReadyReplicas = servers.Status.ReadyReplicas
	// SyncStatus sends only what changed, and nothing if nothing did.
	return ctrl.Result{}, status.SyncStatus(ctx, r.Client, before, site)
}

// SetupWithManager registers the controller.
func (r *HealthReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("health").
		For(&v1.Website{}).
		Watches(&appsv1.Deployment{}, &handler.EnqueueRequestForObject{}).
		Complete(r)
}
