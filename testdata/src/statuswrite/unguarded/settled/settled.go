package settled

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// That the object exists is how every pass but the first finds it.
type exists struct{ client.Client }

func (r *exists) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Data: w.Spec.Settings}
	err := r.Create(ctx, desired)
	if apierrors.IsAlreadyExists(err) {
		err = r.Update(ctx, desired) // want "unguarded warning"
	}
	return ctrl.Result{}, err
}

func (r *exists) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// An object that has its owner keeps it.
type owned struct{ client.Client }

func (r *owned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	if !metav1.IsControlledBy(live, w) {
		return ctrl.Result{}, errors.New("it belongs to another")
	}
	live.Data = w.Spec.Settings
	return ctrl.Result{}, r.Update(ctx, live) // want "unguarded warning"
}

func (r *owned) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// The next pass finds the container by its name again.
type found struct{ client.Client }

func (r *found) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	for i, c := range live.Spec.Template.Spec.Containers {
		if c.Name == "main" {
			live.Spec.Template.Spec.Containers[i].Image = w.Spec.Image
			return ctrl.Result{}, r.Update(ctx, live) // want "unguarded warning"
		}
	}
	return ctrl.Result{}, nil
}

func (r *found) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&appsv1.Deployment{}).Complete(r)
}

// Right: after this write no container has that name.
type renamed struct{ client.Client }

func (r *renamed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	for i, c := range live.Spec.Template.Spec.Containers {
		if c.Name == "legacy" {
			live.Spec.Template.Spec.Containers[i].Name = "main"
			return ctrl.Result{}, r.Update(ctx, live)
		}
	}
	return ctrl.Result{}, nil
}

func (r *renamed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&appsv1.Deployment{}).Complete(r)
}
