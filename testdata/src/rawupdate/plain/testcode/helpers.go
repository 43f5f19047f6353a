package testcode

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Right: a function that takes a testing.T is test code.
func Seed(t *testing.T, c client.Client, w *v1.Widget) error {
	return c.Update(t.Context(), w)
}

// Right: only test code calls label.
func SeedLabelled(t *testing.T, c client.Client, w *v1.Widget) error {
	return label(t.Context(), c, w)
}

func label(ctx context.Context, c client.Client, w *v1.Widget) error {
	w.Labels["seeded"] = "true"
	return c.Update(ctx, w)
}

// Wrong: test code in its file, and among its callers, does not make Save test code.
func Save(ctx context.Context, c client.Client, w *v1.Widget) error {
	return c.Update(ctx, w) // want "plain warning"
}

func SaveForTest(t testing.TB, c client.Client, w *v1.Widget) error {
	return Save(t.Context(), c, w)
}
