package several

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// One write serves two kinds, and one of them has its status changed.
func Either(ctx context.Context, c client.Client, key client.ObjectKey, custom bool) error {
	var live client.Object = &corev1.ConfigMap{}
	if custom {
		live = &v1.Widget{}
	}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	switch o := live.(type) {
	case *v1.Widget:
		o.Status.Phase = "Paused"
	case *corev1.ConfigMap:
		o.Data["paused"] = "true"
	}
	return c.Update(ctx, live) // want "wrong-endpoint error: Status.Phase of the Widget"
}

// Right: the kind whose status is changed has no status subresource.
func WithoutSubresource(ctx context.Context, c client.Client, key client.ObjectKey, gadget bool) error {
	var live client.Object = &v1.Widget{}
	if gadget {
		live = &v1.Gadget{}
	}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	switch o := live.(type) {
	case *v1.Widget:
		o.Spec.Paused = true
	case *v1.Gadget:
		o.Status.Phase = "Paused"
	}
	return c.Update(ctx, live)
}
