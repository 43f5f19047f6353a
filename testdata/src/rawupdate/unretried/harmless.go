package unretried

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A deferred write sends the change again, and its error is returned.
type resentLater struct{ client.Client }

func (r *resentLater) Reconcile(ctx context.Context, w *v1.Widget) (_ ctrl.Result, err error) {
	defer func() { err = errors.Join(err, r.Status().Update(ctx, w)) }()
	w.Status.Phase = "Starting"
	if err := r.Status().Update(ctx, w); err != nil {
		klog.Error(err)
	}
	return ctrl.Result{}, nil
}

// The object is deleted straight afterwards.
type deletedNext struct{ client.Client }

func (r *deletedNext) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	w.Spec.Paused = true
	if err := r.Update(ctx, w); err != nil {
		klog.Error(err)
	}
	return ctrl.Result{}, r.Delete(ctx, w)
}

var errIncomplete = errors.New("incomplete")

// Errors are collected, and a sentinel is returned for them.
type sentinelReturned struct{ client.Client }

func (r *sentinelReturned) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var errs []error
	w.Spec.Size = 3
	if err := r.Update(ctx, w); err != nil {
		errs = append(errs, err)
	}
	if len(errs) > 0 {
		klog.Error(errs)
		return ctrl.Result{}, errIncomplete
	}
	return ctrl.Result{}, nil
}

// A step asks for a requeue through a pointer.
type pointerResult struct{ client.Client }

func (r *pointerResult) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	result, err := r.resize(ctx, w)
	if err != nil {
		return ctrl.Result{}, err
	}
	if result != nil {
		return *result, nil
	}
	return ctrl.Result{}, nil
}

func (r *pointerResult) resize(ctx context.Context, w *v1.Widget) (*ctrl.Result, error) {
	var result *ctrl.Result
	w.Spec.Size = 3
	if err := r.Update(ctx, w); err != nil {
		klog.Error(err)
		result = &ctrl.Result{RequeueAfter: time.Second}
	}
	return result, nil
}

// A built-in object that has no resourceVersion cannot conflict.
func overwriteReport(ctx context.Context, c client.Client, text string) {
	report := &corev1.ConfigMap{}
	report.Namespace, report.Name = "system", "report"
	report.Data = map[string]string{"text": text}
	if err := c.Update(ctx, report); err != nil {
		klog.Error(err)
	}
}

// A method that is only handed to unknown code may be run by a timer.
type scheduledJob struct{ client.Client }

func (j *scheduledJob) Register(hourly map[string]func(context.Context)) {
	hourly["resize"] = j.run
}

func (j *scheduledJob) run(ctx context.Context) {
	w := &v1.Widget{}
	if err := j.Get(ctx, client.ObjectKey{Name: "main"}, w); err != nil {
		return
	}
	w.Spec.Size = 3
	if err := j.Update(ctx, w); err != nil {
		klog.Error(err)
	}
}
