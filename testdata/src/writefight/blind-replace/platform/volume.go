package platform

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// The binder keeps its claim in the spec.
type unbinds struct{ client.Client }

func (r *unbinds) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: req.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, volume, func() error {
		volume.Spec = corev1.PersistentVolumeSpec{StorageClassName: "local"} // want "blind-replace warning: .*ClaimRef"
		return nil
	})
	return ctrl.Result{}, err
}

func (r *unbinds) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.PersistentVolume{}).Complete(r)
}

// Only its own field is set.
type staysBound struct{ client.Client }

func (r *staysBound) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: req.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, volume, func() error {
		volume.Spec.StorageClassName = "local"
		return nil
	})
	return ctrl.Result{}, err
}

func (r *staysBound) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.PersistentVolume{}).Complete(r)
}
