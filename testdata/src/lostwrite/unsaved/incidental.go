package unsaved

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
	if w.Spec.Paused {
		w.Status.Phase = "Paused"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, r.setPhase(ctx, w, "Running")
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
	w.Status = updated.Status
	return nil
}

// Another object's mutate function makes the change in passing.
type changedInPassing struct{ client.Client }

func (r *changedInPassing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.Spec.Paused {
		w.Status.Phase = "Paused"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, settings, func() error {
		w.Status.Settings = w.Spec.Settings
		settings.Data = w.Status.Settings
		return nil
	})
	return ctrl.Result{}, err
}

// A helper reads, changes and writes on its own, and the caller keeps its object in step.
type helperWritesAlone struct{ client.Client }

func (r *helperWritesAlone) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.savePhase(ctx, req.NamespacedName, "Running"); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Running"
	klog.Info(w.Status)
	return ctrl.Result{}, nil
}

func (r *helperWritesAlone) savePhase(ctx context.Context, key client.ObjectKey, phase string) error {
	latest := &v1.Widget{}
	if err := r.Get(ctx, key, latest); err != nil {
		return err
	}
	latest.Status.Phase = phase
	return r.Status().Update(ctx, latest)
}
