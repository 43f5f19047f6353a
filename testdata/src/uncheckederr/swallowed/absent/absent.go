package absent

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The work is done only while a Secret is missing, which is no failure.
type unheld struct{ client.Client }

func (r *unheld) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *unheld) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: "hold"}, &corev1.Secret{}); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Running"
	if err := r.Status().Update(ctx, w); err != nil { // want "swallowed warning"
		ctrl.LoggerFrom(ctx).Error(err, "save")
	}
	return ctrl.Result{}, nil
}

// The write only tells that one is missing.
type missing struct{ client.Client }

func (r *missing) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *missing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: "token"}, &corev1.Secret{}); err != nil {
		w.Status.Phase = "Waiting"
		if err := r.Status().Update(ctx, w); err != nil { // want "swallowed note"
			ctrl.LoggerFrom(ctx).Error(err, "save")
		}
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
