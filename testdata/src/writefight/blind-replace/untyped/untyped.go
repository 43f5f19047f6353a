package untyped

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Right: the annotations of an Unstructured are a copy, which holds what others have added.
func Merges(ctx context.Context, c client.Client, key client.ObjectKey, u *unstructured.Unstructured) error {
	if err := c.Get(ctx, key, u); err != nil {
		return err
	}
	notes := u.GetAnnotations()
	notes["owner"] = "billing"
	u.SetAnnotations(notes)
	return c.Update(ctx, u)
}

// The copy is not used.
func Replaces(ctx context.Context, c client.Client, key client.ObjectKey, u *unstructured.Unstructured) error {
	if err := c.Get(ctx, key, u); err != nil {
		return err
	}
	u.SetAnnotations(map[string]string{"owner": "billing"}) // want "blind-replace"
	return c.Update(ctx, u)
}
