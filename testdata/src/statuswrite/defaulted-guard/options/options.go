package options

import (
	"context"
	"maps"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

var (
	some = cmp.Options{
		cmpopts.IgnoreFields(corev1.Service{}, "TypeMeta", "ObjectMeta", "Status"),
		cmpopts.IgnoreFields(corev1.ServiceSpec{}, "ClusterIP"),
	}
	own = cmp.Options{
		cmpopts.IgnoreFields(corev1.Service{}, "TypeMeta", "ObjectMeta", "Status"),
		cmp.Comparer(func(a, b corev1.ServiceSpec) bool { return maps.Equal(a.Selector, b.Selector) }),
	}
)

// The options leave out one default of many.
func Some(ctx context.Context, c client.Client, w *v1.Widget) error {
	live, desired := &corev1.Service{}, &corev1.Service{Spec: corev1.ServiceSpec{Selector: w.Spec.Settings}}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if cmp.Diff(live, desired, some) == "" { // want "defaulted-guard warning"
		return nil
	}
	desired.ResourceVersion = live.ResourceVersion
	return c.Update(ctx, desired)
}

// Right: a function compares the specs.
func Own(ctx context.Context, c client.Client, w *v1.Widget) error {
	live, desired := &corev1.Service{}, &corev1.Service{Spec: corev1.ServiceSpec{Selector: w.Spec.Settings}}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if cmp.Diff(live, desired, own) == "" {
		return nil
	}
	desired.ResourceVersion = live.ResourceVersion
	return c.Update(ctx, desired)
}
