package fresh

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// The list is as new as the reply.
type replied struct{ client.Client }

func (r *replied) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), secret); err != nil {
		return ctrl.Result{}, err
	}
	secret.Data = nil
	if err := r.Update(ctx, secret); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(secret.DeepCopy())
	controllerutil.AddFinalizer(secret, "example.com/in-use")
	return ctrl.Result{}, r.Patch(ctx, secret, base) // want "unlocked-list note"
}

// If the Node has changed between the reads, the patch holds the new resourceVersion.
type reread struct{ client.Client }

func (r *reread) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	before, node := &corev1.Node{}, &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Name}, before); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Name}, node); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.AddFinalizer(node, "example.com/in-use")
	return ctrl.Result{}, r.Patch(ctx, node, client.MergeFrom(before)) // want "unlocked-list note"
}
