// Package resize has Updates of a subresource that stores only the resources of a Pod.
package resize

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Only the resources change.
type resized struct{ client.Client }

func (r *resized) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live.Spec.Containers[0].Resources = corev1.ResourceRequirements{}
	return ctrl.Result{}, r.SubResource("resize").Update(ctx, live)
}

// The label is dropped.
type labelled struct{ client.Client }

func (r *labelled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live.Labels["size"] = "unlimited"
	live.Spec.Containers[0].Resources = corev1.ResourceRequirements{}
	return ctrl.Result{}, r.SubResource("resize").Update(ctx, live) // want "wrong-endpoint error: Labels .*a write of the main resource"
}
