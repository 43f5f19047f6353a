// Package generic has two controllers that share a generic type, and keep their own steps in its field.
package generic

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type base[T client.Object] struct {
	client.Client
	step func(context.Context, T) error
}

func (b *base[T]) run(ctx context.Context, req ctrl.Request, object T) (ctrl.Result, error) {
	if err := b.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, b.step(ctx, object)
}

type pods struct{ base *base[*corev1.Pod] }

func (r *pods) Setup(mgr ctrl.Manager) error {
	r.base = &base[*corev1.Pod]{Client: mgr.GetClient(), step: r.remove}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

func (r *pods) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return r.base.run(ctx, req, &corev1.Pod{})
}

func (r *pods) remove(ctx context.Context, pod *corev1.Pod) error { return r.base.Delete(ctx, pod) }

type nodes struct{ base *base[*corev1.Node] }

func (r *nodes) Setup(mgr ctrl.Manager) error {
	r.base = &base[*corev1.Node]{Client: mgr.GetClient(), step: r.release}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(r)
}

func (r *nodes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return r.base.run(ctx, req, &corev1.Node{})
}

func (r *nodes) release(ctx context.Context, node *corev1.Node) error {
	return r.base.Delete(ctx, &corev1.PersistentVolume{ObjectMeta: node.ObjectMeta})
}
