package injected

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The platform taints nodes too.
type taints struct{ client.Client }

func (r *taints) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	node := &corev1.Node{}
	if err := r.Get(ctx, req.NamespacedName, node); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node.Spec.Taints = []corev1.Taint{{Key: "draining", Effect: corev1.TaintEffectNoSchedule}} // want "blind-replace warning"
	return ctrl.Result{}, r.Update(ctx, node)
}

// Right: it writes the rules only of a role that asks for aggregation.
type rules struct{ client.Client }

func (r *rules) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	role := &rbacv1.ClusterRole{}
	if err := r.Get(ctx, req.NamespacedName, role); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	role.Rules = []rbacv1.PolicyRule{{Verbs: []string{"get"}, NonResourceURLs: []string{"/metrics"}}}
	return ctrl.Result{}, r.Update(ctx, role)
}
