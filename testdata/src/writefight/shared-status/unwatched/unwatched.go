package unwatched

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// This controller watches Widgets, and replaces their status.
type rollout struct{ client.Client }

func (r *rollout) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status = v1.WidgetStatus{Phase: "Running"}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// This one does not watch them, so nothing shows that it writes the same objects.
type jobs struct{ client.Client }

func (r *jobs) Reconcile(ctx context.Context, job *batchv1.Job) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Name: job.Labels["widget"]}, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = job.Status.Succeeded > 0
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "shared-status note"
}
