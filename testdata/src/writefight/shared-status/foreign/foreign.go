package foreign

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The settings in this folder say that others write Widgets, so a lone writer is reported.
type rollout struct{ client.Client }

func (r *rollout) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status = v1.WidgetStatus{Phase: "Running"}
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "shared-status warning: .* which others write too"
}

// They do not say so of Jobs.
type jobs struct{ client.Client }

func (r *jobs) Reconcile(ctx context.Context, job *batchv1.Job) (ctrl.Result, error) {
	job.Status = batchv1.JobStatus{Succeeded: 1}
	return ctrl.Result{}, r.Status().Update(ctx, job)
}
