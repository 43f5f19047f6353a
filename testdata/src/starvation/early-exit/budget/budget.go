package budget

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type quota struct{ left int }

func (q *quota) grant(ctx context.Context, c client.Client, w *v1.Widget) error {
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Paused = false
	if q.left <= 0 {
		w.Spec.Paused = true
	}
	if err := c.Patch(ctx, w, base); err != nil {
		return err
	}
	q.left--
	return nil
}

// To go on would give the share of the widget that has failed to a later one.
type rationed struct{ client.Client }

func (r *rationed) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	var list v1.WidgetList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	running := &quota{left: 2}
	for i := range list.Items {
		if err := running.grant(ctx, r.Client, &list.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
