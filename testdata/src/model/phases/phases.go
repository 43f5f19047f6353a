// Package phases has controllers that are made of other reconcilers.
package phases

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/model/steps"
)

type volumes struct{ client.Client }

func (v *volumes) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, v.Delete(ctx, &corev1.PersistentVolume{})
}

type chain struct{ phases []reconcile.Reconciler }

func (c *chain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for _, phase := range c.phases {
		if result, err := phase.Reconcile(ctx, req); err != nil {
			return result, err
		}
	}
	return ctrl.Result{}, nil
}

type nodes struct{ client.Client }

func (n *nodes) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, n.Delete(ctx, &corev1.Node{})
}

func logged(next reconcile.Reconciler) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		ctrl.LoggerFrom(ctx).Info("pass")
		return next.Reconcile(ctx, req)
	})
}

func Setup(mgr ctrl.Manager, c client.Client) error {
	if err := ctrl.NewControllerManagedBy(mgr).For(&v1.Gizmo{}).Named("nodes").Complete(logged(&nodes{c})); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&chain{[]reconcile.Reconciler{&volumes{c}, &steps.Services{Client: c}}})
}
