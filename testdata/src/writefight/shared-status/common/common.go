package common

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Right: both controllers have one function work the status out, so neither undoes the other.
func publish(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Status = v1.WidgetStatus{Phase: "Running"}
		return c.Status().Update(ctx, w)
	})
}

type widgets struct{ client.Client }

func (r *widgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, publish(ctx, r.Client, req.NamespacedName)
}

func (r *widgets) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

type gizmos struct{ client.Client }

func (r *gizmos) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, publish(ctx, r.Client, req.NamespacedName)
}

func (r *gizmos) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Gizmo{}).Owns(&v1.Widget{}).Complete(r)
}
