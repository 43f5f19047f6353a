// Package mixed syncs a list of children of several kinds in one loop.
package mixed

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// One arm of the switch replaces the annotations.
type replacing struct{ client.Client }

func (r *replacing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	wanted := map[string]string{"team": "widgets"}
	for _, child := range []client.Object{&corev1.Secret{}, &appsv1.StatefulSet{}} {
		child.SetName(w.Name)
		if _, err := ctrl.CreateOrUpdate(ctx, r.Client, child, func() error {
			switch typed := child.(type) {
			case *corev1.Secret:
				typed.StringData = w.Spec.Settings
			case *appsv1.StatefulSet:
				typed.Annotations = wanted // want "blind-replace .*StatefulSet"
			}
			return nil
		}); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// This one sets only what it owns.
type selecting struct{ client.Client }

func (r *selecting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	wanted := map[string]string{"team": "widgets"}
	for _, child := range []client.Object{&corev1.Secret{}, &appsv1.StatefulSet{}} {
		child.SetName(w.Name)
		if _, err := ctrl.CreateOrUpdate(ctx, r.Client, child, func() error {
			switch typed := child.(type) {
			case *corev1.Secret:
				typed.StringData = w.Spec.Settings
			case *appsv1.StatefulSet:
				typed.Spec.Template.Labels = wanted
			}
			return nil
		}); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
