package started

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// widgets keeps a Pod as a child.
type widgets struct{ client.Client }

func (r *widgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(pod.DeepCopy())
	pod.Spec.ActiveDeadlineSeconds = nil
	return ctrl.Result{}, r.Patch(ctx, pod, base)
}

func (r *widgets) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// gizmos writes the status of its kind.
type gizmos struct{ client.Client }

func (r *gizmos) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	g := &v1.Gizmo{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil || g.Status.Ready {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(g.DeepCopy())
	g.Status.Ready = true
	return ctrl.Result{}, r.Status().Patch(ctx, g, base)
}

func (r *gizmos) setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Gizmo{}).Complete(r)
}
