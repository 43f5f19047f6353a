// Package subresources has Updates of subresources, with bodies that are built from scratch.
package subresources

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The scale subresource stores only the replicas.
type scaled struct{ client.Client }

func (r *scaled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	scale := &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{Namespace: live.Namespace, Name: live.Name, ResourceVersion: live.ResourceVersion},
		Spec:       autoscalingv1.ScaleSpec{Replicas: 3},
	}
	return ctrl.Result{}, r.SubResource("scale").Update(ctx, live, client.WithSubResourceBody(scale))
}

// The options may hold the body.
type options struct{ client.Client }

func (r *options) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	scale := &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{Namespace: live.Namespace, Name: live.Name, ResourceVersion: live.ResourceVersion},
		Spec:       autoscalingv1.ScaleSpec{Replicas: 3},
	}
	return ctrl.Result{}, r.SubResource("scale").Update(ctx, live, &client.SubResourceUpdateOptions{SubResourceBody: scale})
}

// So it does for a generated client.
type typed struct {
	client.Client
	clientset kubernetes.Interface
}

func (r *typed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	scale := &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{Namespace: live.Namespace, Name: live.Name, ResourceVersion: live.ResourceVersion},
		Spec:       autoscalingv1.ScaleSpec{Replicas: 3},
	}
	_, err := r.clientset.AppsV1().Deployments(live.Namespace).UpdateScale(ctx, live.Name, scale, metav1.UpdateOptions{})
	return ctrl.Result{}, err
}

// The subresource stores only the ephemeral containers.
type debugged struct{ client.Client }

func (r *debugged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: live.Namespace, Name: live.Name, ResourceVersion: live.ResourceVersion}}
	pod.Spec.EphemeralContainers = []corev1.EphemeralContainer{{TargetContainerName: "app"}}
	return ctrl.Result{}, r.SubResource("ephemeralcontainers").Update(ctx, pod)
}

// The main resource stores the whole body.
type replaced struct{ client.Client }

func (r *replaced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	desired := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: live.Namespace, Name: live.Name, ResourceVersion: live.ResourceVersion}}
	desired.Spec.Replicas = live.Spec.Replicas
	return ctrl.Result{}, r.Update(ctx, desired) // want "blind-replace warning: .*built from scratch"
}
