package generated

import (
	"context"
	"encoding/json"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// An apply configuration that the project has generated for its own kind.
func ToMain(ctx context.Context, c client.Client, w *v1.Widget) error {
	data, _ := json.Marshal(Widget(w.Name).WithStatus(WidgetStatus().WithPhase("Ready")))
	return c.Patch(ctx, w, client.RawPatch(types.ApplyPatchType, data), client.FieldOwner("widgets")) // want "wrong-endpoint error"
}

// Right: it goes to the status.
func ToStatus(ctx context.Context, c client.Client, w *v1.Widget) error {
	data, _ := json.Marshal(Widget(w.Name).WithStatus(WidgetStatus().WithPhase("Ready")))
	return c.Status().Patch(ctx, w, client.RawPatch(types.ApplyPatchType, data), client.FieldOwner("widgets"))
}
