// Package excluded has controllers that each reconcile only some objects of their kind.
package excluded

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	v1 "example.com/fixtures/api/v1"
)

// widgets has a predicate on the namespace, and returns early for one name.
type widgets struct {
	client.Client
	namespace string
}

func (r *widgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if req.Name == "template" {
		return ctrl.Result{}, nil
	}
	widget := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.Status.Ready {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(widget.DeepCopy())
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Patch(ctx, widget, base)
}

func (r *widgets) register(mgr ctrl.Manager) error {
	isInNamespace := predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetNamespace() == r.namespace })
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.Pod{}).WithEventFilter(isInNamespace).Complete(r)
}

// secrets has one function for each event. They accept different names.
type secrets struct{ client.Client }

func (r *secrets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil || secret.Data == nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(secret.DeepCopy())
	secret.Data = nil
	return ctrl.Result{}, r.Patch(ctx, secret, base)
}

func (r *secrets) register(mgr ctrl.Manager) error {
	byName := predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return strings.HasPrefix(e.Object.GetName(), "tls-") },
		UpdateFunc: func(e event.UpdateEvent) bool { return e.ObjectNew.GetName() == "token" },
	}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}, builder.WithPredicates(byName)).Complete(r)
}
