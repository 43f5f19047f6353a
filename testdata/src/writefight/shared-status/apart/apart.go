package apart

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	otherv1 "example.com/fixtures/api/other/v1"
	v1 "example.com/fixtures/api/v1"
)

// Right: one controller with two writes.
type widgets struct{ client.Client }

func (r *widgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused {
		w.Status = v1.WidgetStatus{Phase: "Paused"}
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	w.Status = v1.WidgetStatus{Phase: "Running"}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *widgets) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: a kind of the same name in another group.
type namesakes struct{ client.Client }

func (r *namesakes) Reconcile(ctx context.Context, w *otherv1.Widget) (ctrl.Result, error) {
	w.Status = otherv1.WidgetStatus{Phase: "Running"}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: two unknown kinds are not the same kind.
type first struct{ client.Client }

func (r *first) Reconcile(ctx context.Context, u *unstructured.Unstructured) (ctrl.Result, error) {
	u.Object["status"] = map[string]any{"phase": "First"}
	_ = r.Status().Update(ctx, u)
	return ctrl.Result{}, nil
}

type second struct{ client.Client }

func (r *second) Reconcile(ctx context.Context, u *unstructured.Unstructured) (ctrl.Result, error) {
	u.Object["status"] = map[string]any{"phase": "Second"}
	_ = r.Status().Update(ctx, u)
	return ctrl.Result{}, nil
}
