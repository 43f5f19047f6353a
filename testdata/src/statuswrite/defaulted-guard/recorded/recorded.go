package recorded

import (
	"context"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

func spec(w *v1.Widget) appsv1.DeploymentSpec {
	return appsv1.DeploymentSpec{Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: w.Spec.Image}}}}}
}

// Right: a record keeps the helper from running again.
type kept struct{ client.Client }

func (r *kept) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *kept) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, err
	}
	generation := strconv.FormatInt(w.Generation, 10)
	if d.Annotations["made-for"] == generation {
		return ctrl.Result{}, nil
	}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, d, func() error {
		d.Spec = spec(w)
		d.Annotations["made-for"] = generation
		return nil
	})
	return ctrl.Result{}, err
}

// The record is never made.
type forgotten struct{ client.Client }

func (r *forgotten) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *forgotten) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, err
	}
	generation := strconv.FormatInt(w.Generation, 10)
	if d.Annotations["made-for"] == generation {
		return ctrl.Result{}, nil
	}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, d, func() error { // want "defaulted-guard warning"
		d.Spec = spec(w)
		return nil
	})
	return ctrl.Result{}, err
}
