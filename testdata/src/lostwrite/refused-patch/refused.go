package refusedpatch

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// A scalar is refused as a list is.
func Resize(ctx context.Context, c client.Client, w *v1.Widget) error {
	base := client.StrategicMergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	return c.Patch(ctx, w, base) // want "refused-patch warning"
}

// Through a generated client.
func Pause(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	_, err := widgets.Patch(ctx, name, types.StrategicMergePatchType, []byte(`{"spec":{"paused":true}}`), metav1.PatchOptions{}) // want "refused-patch warning"
	return err
}

// As bytes of any content.
func Raw(ctx context.Context, c client.Client, w *v1.Widget, data []byte) error {
	return c.Status().Patch(ctx, w, client.RawPatch(types.StrategicMergePatchType, data)) // want "refused-patch warning"
}

// Right: the server knows the type of a Deployment.
func BuiltIn(ctx context.Context, c client.Client, d *appsv1.Deployment) error {
	base := client.StrategicMergeFrom(d.DeepCopy())
	d.Spec.Paused = true
	return c.Patch(ctx, d, base)
}

// Right: the kind is not known.
func AnyKind(ctx context.Context, c client.Client, o client.Object, data []byte) error {
	return c.Patch(ctx, o, client.RawPatch(types.StrategicMergePatchType, data))
}

// Right: a JSON merge patch.
func Merge(ctx context.Context, c client.Client, w *v1.Widget, data []byte) error {
	return c.Patch(ctx, w, client.RawPatch(types.MergePatchType, data))
}
