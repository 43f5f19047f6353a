package bytes

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// A generated client is handed the bytes of an empty patch.
func Same(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget) error {
	before := w
	w.Spec.Size = 3
	data, err := client.MergeFrom(before).Data(w) // want "empty-patch error"
	if err != nil {
		return err
	}
	_, err = widgets.Patch(ctx, w.Name, types.MergePatchType, data, metav1.PatchOptions{})
	return err
}

// Right.
func Copied(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget) error {
	before := w.DeepCopy()
	w.Spec.Size = 3
	data, err := client.MergeFrom(before).Data(w)
	if err != nil {
		return err
	}
	_, err = widgets.Patch(ctx, w.Name, types.MergePatchType, data, metav1.PatchOptions{})
	return err
}

// The patch is empty, so it is no matter that its endpoint would drop the change too.
func Both(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Patch(ctx, w, client.MergeFrom(w.DeepCopy())) // want "empty-patch error"
}
