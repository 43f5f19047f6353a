package mended

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func settings(w *v1.Widget) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
}

// A pass that runs to its end comes back in a minute.
type standing struct{ client.Client }

func (r *standing) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, settings(w)); err != nil { // want "swallowed note"
		ctrl.Log.Error(err, "create")
	}
	if w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Only a pass that leaves early comes back.
type onlyEarly struct{ client.Client }

func (r *onlyEarly) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, settings(w)); err != nil { // want "swallowed warning"
		ctrl.Log.Error(err, "create")
	}
	if w.Spec.Paused {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

// A comment says that it is meant.
type commented struct{ client.Client }

func (r *commented) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, settings(w)); err != nil { // want "swallowed note"
		// The settings are optional, so do not fail the pass.
		ctrl.Log.Error(err, "create")
	}
	return ctrl.Result{}, nil
}

// This comment excuses another error.
type aboutOneError struct{ client.Client }

func (r *aboutOneError) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	// Ignore AlreadyExists errors.
	if err := client.IgnoreAlreadyExists(r.Create(ctx, settings(w))); err != nil { // want "swallowed warning"
		ctrl.Log.Error(err, "create")
	}
	return ctrl.Result{}, nil
}

// The message says so.
type said struct{ client.Client }

func (r *said) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, settings(w)); err != nil { // want "swallowed note"
		ctrl.Log.Error(err, "no settings, continuing without them")
	}
	return ctrl.Result{}, nil
}

// So does the level of the log.
type mild struct{ client.Client }

func (r *mild) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, settings(w)); err != nil { // want "swallowed note"
		ctrl.Log.Info("no settings", "error", err)
	}
	return ctrl.Result{}, nil
}

// The status only tells of another failure.
type recorded struct{ client.Client }

func (r *recorded) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), &corev1.Secret{}); err != nil {
		base := client.MergeFrom(w.DeepCopy())
		w.Status.Message = err.Error()
		if err := r.Status().Patch(ctx, w, base); err != nil { // want "swallowed note"
			ctrl.Log.Error(err, "status")
		}
	}
	return ctrl.Result{}, nil
}

// What is created after a failed read is the work itself.
type work struct{ client.Client }

func (r *work) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), &corev1.ConfigMap{}); err != nil {
		if err := r.Create(ctx, settings(w)); err != nil { // want "swallowed warning"
			ctrl.Log.Error(err, "create")
		}
	}
	return ctrl.Result{}, nil
}

// The last write sends the whole status, and its error is returned.
type interim struct{ client.Client }

func (r *interim) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	w.Status.Message = "working"
	if err := r.Status().Update(ctx, w); err != nil { // want "swallowed note"
		ctrl.Log.Error(err, "status")
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The last write does not store a status.
type thenSpec struct{ client.Client }

func (r *thenSpec) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	w.Status.Message = "working"
	if err := r.Status().Update(ctx, w); err != nil { // want "swallowed warning"
		ctrl.Log.Error(err, "status")
	}
	return ctrl.Result{}, r.Create(ctx, settings(w))
}
