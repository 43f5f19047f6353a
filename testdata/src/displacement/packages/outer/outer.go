// Package outer reaches only defects that its imports report, directly or indirectly.
package outer

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/displacement/packages"
)

func Finalize(ctx context.Context, c client.Client, w *v1.Widget) error {
	packages.Publish(ctx, c, w)
	return packages.RemoveAsync(ctx, c, w)
}
