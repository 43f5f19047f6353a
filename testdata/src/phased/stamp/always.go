package stamp

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Always is called on every pass.
type Always struct{ client.Client }

func (p Always) Reconcile(ctx context.Context, w *v1.Widget) error {
	now := metav1.Now()
	w.Status.LastSync = &now
	return p.Status().Update(ctx, w)
}
