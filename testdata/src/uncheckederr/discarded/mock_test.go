package discarded

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type mockNotifier struct{ client.Client }

func (m mockNotifier) Notify(ctx context.Context, w *v1.Widget) error { return m.Update(ctx, w) }

// mockReporter writes nothing, which does not clear the real Reporter.
type mockReporter struct{}

func (mockReporter) Report(context.Context, *v1.Widget) error { return nil }

// Right: this check does not apply to test code.
func seed(ctx context.Context, c client.Client, w *v1.Widget) {
	c.Create(ctx, w)
}
