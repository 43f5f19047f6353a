package clobbered

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// A helper writes a fresh object, and copies the stored status back.
type copiedBack struct{ client.Client }

func (r *copiedBack) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.setPhase(ctx, w, "Running"); err != nil {
		return ctrl.Result{}, err
	}
	w.Spec.Size = 3
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Size = 3
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *copiedBack) setPhase(ctx context.Context, w *v1.Widget, phase string) error {
	updated := &v1.Widget{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), updated); err != nil {
		return err
	}
	updated.Status.Phase = phase
	if err := r.Status().Update(ctx, updated); err != nil {
		return err
	}
	w.Status, w.ResourceVersion = updated.Status, updated.ResourceVersion
	return nil
}

// Another object's mutate function makes the change in passing.
type changedInPassing struct{ client.Client }

func (r *changedInPassing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, settings, func() error {
		w.Status.Settings = w.Spec.Settings
		settings.Data = w.Status.Settings
		return nil
	})
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// A helper that reads, changes and writes on its own means to send only its own change.
type helperWritesAlone struct{ client.Client }

func (r *helperWritesAlone) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Spec.Size = min(w.Spec.Size, 10)
	klog.Info("size in use: ", w.Spec.Size)
	return ctrl.Result{}, r.pause(ctx, w)
}

func (r *helperWritesAlone) pause(ctx context.Context, w *v1.Widget) error {
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), w); err != nil {
		return err
	}
	w.Spec.Paused = true
	return r.Update(ctx, w)
}
