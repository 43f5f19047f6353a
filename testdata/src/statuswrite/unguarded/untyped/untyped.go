package untyped

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Right: the stand-in is read from a store, which does not say what kind it holds.
type fromStore struct {
	client.Client
	store cache.Store
}

func (r *fromStore) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	old, _, err := r.store.GetByKey(w.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if old.(*appsv1.Deployment).Annotations["inputs"] == w.Spec.Image {
		return ctrl.Result{}, nil
	}
	desired := &appsv1.Deployment{}
	desired.Name, desired.Annotations = w.Name, map[string]string{"inputs": w.Spec.Image}
	return ctrl.Result{}, r.Update(ctx, desired)
}
