package generations

import (
	"context"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

// A Deployment's annotations raise its generation, so the predicate lets the write through.
type deployment struct{ client.Client }

func (r *deployment) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	o.Annotations["checked"] = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Update(ctx, o)
}

func (r *deployment) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appsv1.Deployment{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// Right: a StatefulSet's do not.
type statefulSet struct{ client.Client }

func (r *statefulSet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	o.Annotations["checked"] = time.Now().String()
	return ctrl.Result{}, r.Update(ctx, o)
}

func (r *statefulSet) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appsv1.StatefulSet{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// A webhook configuration has no spec, and its webhooks raise its generation.
type webhooks struct{ client.Client }

func (r *webhooks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &admissionv1.ValidatingWebhookConfiguration{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	o.Webhooks[0].ClientConfig.CABundle = []byte(time.Now().String()) // want "unstable-value error"
	return ctrl.Result{}, r.Update(ctx, o)
}

func (r *webhooks) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&admissionv1.ValidatingWebhookConfiguration{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// Right: a PersistentVolume has no generation, so the predicate drops every update.
type volume struct{ client.Client }

func (r *volume) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &corev1.PersistentVolume{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	o.Spec.MountOptions = []string{"tag=" + time.Now().String()}
	return ctrl.Result{}, r.Update(ctx, o)
}

func (r *volume) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.PersistentVolume{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}
