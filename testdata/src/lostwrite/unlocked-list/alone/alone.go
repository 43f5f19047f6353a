package alone

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// Nobody else in sight finalizes the controller's own kind.
type ownKind struct{ client.Client }

func (r *ownKind) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	base := client.MergeFrom(w.DeepCopy())
	controllerutil.AddFinalizer(w, "example.com/cleanup")
	return ctrl.Result{}, r.Patch(ctx, w, base) // want "unlocked-list note"
}

// Nor this other kind of the project's.
type otherKind struct{ client.Client }

func (r *otherKind) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	g := &v1.Gizmo{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), g); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(g.DeepCopy())
	controllerutil.AddFinalizer(g, "example.com/in-use")
	return ctrl.Result{}, r.Patch(ctx, g, base) // want "unlocked-list note"
}

// Anyone may hold on to a Secret.
type builtIn struct{ client.Client }

func (r *builtIn) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	s := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), s); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(s.DeepCopy())
	controllerutil.AddFinalizer(s, "example.com/in-use")
	return ctrl.Result{}, r.Patch(ctx, s, base) // want "unlocked-list warning"
}
