package unstableorder

import (
	"context"

	"knative.dev/pkg/reconciler"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/unstable-order/names"
)

// knative's generated code saves the status after ReconcileKind.
type knative struct{}

func (knative) ReconcileKind(_ context.Context, w *v1.Widget) reconciler.Event {
	w.Status.Members = names.Keys(w.Spec.Settings) // want "unstable-order warning"
	return nil
}
