package staleobject

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// One object is created or updated, so it has no resourceVersion. Its kind is not known.
func createOrUpdateManifest(ctx context.Context, c client.Client, manifest *unstructured.Unstructured) error {
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(manifest.GroupVersionKind())
	err := c.Get(ctx, client.ObjectKeyFromObject(manifest), live)
	if apierrors.IsNotFound(err) {
		return c.Create(ctx, manifest)
	}
	if err != nil {
		return err
	}
	return c.Update(ctx, manifest) // want "stale-object warning"
}

// The live object's resourceVersion is carried over.
func createOrUpdateVersioned(ctx context.Context, c client.Client, manifest *unstructured.Unstructured) error {
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(manifest.GroupVersionKind())
	err := c.Get(ctx, client.ObjectKeyFromObject(manifest), live)
	if apierrors.IsNotFound(err) {
		return c.Create(ctx, manifest)
	}
	if err != nil {
		return err
	}
	manifest.SetResourceVersion(live.GetResourceVersion())
	return c.Update(ctx, manifest)
}
