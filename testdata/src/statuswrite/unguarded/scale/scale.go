// Package scale has Updates of the scale subresource.
package scale

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The body stores what the check reads.
type checked struct{ client.Client }

func (r *checked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if *live.Spec.Replicas == 3 {
		return ctrl.Result{}, nil
	}
	scale := &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{Namespace: live.Namespace, Name: live.Name, ResourceVersion: live.ResourceVersion},
		Spec:       autoscalingv1.ScaleSpec{Replicas: 3},
	}
	return ctrl.Result{}, r.SubResource("scale").Update(ctx, live, &client.SubResourceUpdateOptions{SubResourceBody: scale})
}

// No Scale changes what the check reads.
type unrelated struct{ client.Client }

func (r *unrelated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if live.Spec.Paused {
		return ctrl.Result{}, nil
	}
	scale := &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{Namespace: live.Namespace, Name: live.Name, ResourceVersion: live.ResourceVersion},
		Spec:       autoscalingv1.ScaleSpec{Replicas: 3},
	}
	return ctrl.Result{}, r.SubResource("scale").Update(ctx, live, client.WithSubResourceBody(scale)) // want "unguarded warning"
}
