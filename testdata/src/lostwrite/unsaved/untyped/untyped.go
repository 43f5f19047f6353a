package untyped

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The map is a copy.
func InPlace(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	u.GetLabels()["tier"] = "web" // want "unsaved warning"
	return c.Update(ctx, u)
}

func unmark(o client.Object) {
	delete(o.GetAnnotations(), "example.com/hold") // want "unsaved warning"
}

// The helper works only for typed objects.
func ThroughHelper(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	unmark(u)
	u.SetFinalizers(nil)
	return c.Update(ctx, u)
}

// Right: the copy is set back.
func SetBack(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	tags := u.GetLabels()
	tags["tier"] = "web"
	u.SetLabels(tags)
	return c.Update(ctx, u)
}

// Right: the copy is for another object.
func ForAnother(ctx context.Context, c client.Client, u *unstructured.Unstructured, cm *corev1.ConfigMap) error {
	tags := u.GetLabels()
	tags["tier"] = "web"
	cm.Labels = tags
	u.SetFinalizers(nil)
	return errors.Join(c.Create(ctx, cm), c.Update(ctx, u))
}

// Right: a typed object returns its own map.
func Typed(ctx context.Context, c client.Client, cm *corev1.ConfigMap) error {
	cm.GetLabels()["tier"] = "web"
	return c.Update(ctx, cm)
}
