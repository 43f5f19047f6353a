package untyped

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The copy that an Unstructured returns still holds the clock.
type stamps struct{ client.Client }

func (r *stamps) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	u := &unstructured.Unstructured{}
	u.SetAnnotations(map[string]string{"example.com/seen": time.Now().String()})
	w.Annotations = u.GetAnnotations() // want "unstable-value"
	return ctrl.Result{}, r.Update(ctx, w)
}
