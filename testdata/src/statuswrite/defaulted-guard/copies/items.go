package copies

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A loop over a copy of an empty list gives it no item.
type noInitContainers struct{ client.Client }

func (r *noInitContainers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	base := &corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}
	pod := base.DeepCopy()
	for i := range pod.InitContainers {
		pod.InitContainers[i].WorkingDir = "/work"
	}
	desired := &appsv1.Deployment{}
	desired.Spec.Template.Spec = *pod
	if equality.Semantic.DeepDerivative(desired.Spec, live.Spec) {
		return ctrl.Result{}, nil
	}
	live.Spec = desired.Spec
	return ctrl.Result{}, r.Update(ctx, live)
}
