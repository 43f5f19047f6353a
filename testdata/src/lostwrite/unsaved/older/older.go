package older

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The change is to what was read again, and the older copy is sent.
type older struct {
	client.Client
	kube kubernetes.Interface
}

func (r *older) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	claim := &corev1.PersistentVolumeClaim{}
	if err := r.Get(ctx, req.NamespacedName, claim); err != nil {
		return ctrl.Result{}, err
	}
	claims := r.kube.CoreV1().PersistentVolumeClaims(claim.Namespace)
	current, err := claims.Get(ctx, claim.Name, metav1.GetOptions{})
	if err != nil {
		return ctrl.Result{}, err
	}
	current.Finalizers = nil // want "unsaved"
	_, err = claims.Update(ctx, claim, metav1.UpdateOptions{})
	return ctrl.Result{}, err
}

// What is changed is sent.
type newer struct {
	client.Client
	kube kubernetes.Interface
}

func (r *newer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	claim := &corev1.PersistentVolumeClaim{}
	if err := r.Get(ctx, req.NamespacedName, claim); err != nil {
		return ctrl.Result{}, err
	}
	claims := r.kube.CoreV1().PersistentVolumeClaims(claim.Namespace)
	current, err := claims.Get(ctx, claim.Name, metav1.GetOptions{})
	if err != nil {
		return ctrl.Result{}, err
	}
	current.Finalizers = nil
	_, err = claims.Update(ctx, current, metav1.UpdateOptions{})
	return ctrl.Result{}, err
}
