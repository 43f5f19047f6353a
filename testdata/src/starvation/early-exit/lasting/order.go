package lasting

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Each pass starts with another entry.
type inMap struct{ client.Client }

func (r *inMap) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var list corev1.NamespaceList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	namespaces := map[string]corev1.Namespace{}
	for _, ns := range list.Items {
		namespaces[ns.Name] = ns
	}
	for _, ns := range namespaces {
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: ns.Name, Name: req.Name}}
		if err := client.IgnoreAlreadyExists(r.Create(ctx, settings)); err != nil {
			return ctrl.Result{}, err // want "early-exit note"
		}
	}
	return ctrl.Result{}, nil
}

// The one that fails keeps its place.
type inList struct{ client.Client }

func (r *inList) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var list corev1.NamespaceList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	namespaces := []corev1.Namespace{}
	for _, ns := range list.Items {
		namespaces = append(namespaces, ns)
	}
	for _, ns := range namespaces {
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: ns.Name, Name: req.Name}}
		if err := client.IgnoreAlreadyExists(r.Create(ctx, settings)); err != nil {
			return ctrl.Result{}, err // want "early-exit warning"
		}
	}
	return ctrl.Result{}, nil
}
