package shallow

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The struct's copy shares its map with the base, and assigning it adds nothing.
func Shared(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	spec := w.Spec
	spec.Settings["mode"] = "fast"
	out := w.DeepCopy()
	out.Spec = spec
	return c.Patch(ctx, out, client.MergeFrom(w)) // want "empty-patch error"
}

// Right: a plain field of the copy is its own.
func Own(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	spec := w.Spec
	spec.Size = 3
	out := w.DeepCopy()
	out.Spec = spec
	return c.Patch(ctx, out, client.MergeFrom(w))
}
