package fallback

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// A second request of the same sort makes up for the first.
type fallsBack struct{ client.Client }

func (r *fallsBack) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	if err := r.Patch(ctx, w, patch); err != nil {
		return ctrl.Result{}, r.Patch(ctx, w, client.Merge)
	}
	return ctrl.Result{}, nil
}

type StepStatus struct{ Name, Phase string }

type outcome struct{ Name, Phase string }

// The failure becomes the outcome of a step.
type recorded struct{ client.Client }

func (r *recorded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	step := &StepStatus{Name: "create", Phase: "Running"}
	if err := r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}); err != nil { // want "swallowed note"
		log.Print(err)
		step.Phase = "Failed"
	}
	log.Print(step)
	return ctrl.Result{}, nil
}

// This is no status.
type unrecorded struct{ client.Client }

func (r *unrecorded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	step := &outcome{Name: "create", Phase: "Running"}
	if err := r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}); err != nil { // want "swallowed warning"
		log.Print(err)
		step.Phase = "Failed"
	}
	log.Print(step)
	return ctrl.Result{}, nil
}

// No pass follows the one that takes the finalizer off.
type releases struct{ client.Client }

func (r *releases) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}); err != nil { // want "swallowed warning: .*before the finalizer is removed"
		log.Print(err)
	}
	controllerutil.RemoveFinalizer(w, "example.com/cleanup")
	return ctrl.Result{}, r.Update(ctx, w)
}

// A conflict is routine, and should not fail the step.
type conflicted struct{ client.Client }

func (r *conflicted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	step := &StepStatus{Name: "resize", Phase: "Running"}
	w.Spec.Size++
	if err := r.Update(ctx, w); err != nil { // want "swallowed warning"
		log.Print(err)
		step.Phase = "Failed"
	}
	log.Print(step)
	return ctrl.Result{}, nil
}

func resize(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	return c.Patch(ctx, w, base)
}

// Only the error of the second try is lost.
type triesTwice struct{ client.Client }

func (r *triesTwice) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := resize(ctx, r.Client, req.NamespacedName); err != nil {
		if err := resize(ctx, r.Client, req.NamespacedName); err != nil { // want "swallowed warning"
			log.Print(err)
		}
	}
	return ctrl.Result{}, nil
}
