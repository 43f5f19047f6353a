package stamp

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Alone has no caller, and so is taken for a controller.
type Alone struct{ client.Client }

func (p Alone) Reconcile(ctx context.Context, w *v1.Widget) error {
	now := metav1.Now()
	w.Status.LastSync = &now
	return p.Status().Update(ctx, w)
}
