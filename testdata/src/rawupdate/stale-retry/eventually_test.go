package staleretry

import (
	"context"

	"github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Eventually resends the object that it was handed.
func resize(g gomega.Gomega, c client.Client, w *v1.Widget) {
	g.Eventually(func(ctx context.Context) error {
		w.Spec.Size = 3
		return c.Update(ctx, w) // want "stale-retry error"
	}).Should(gomega.Succeed())
}

// Right: it reads again.
func resizeFresh(g gomega.Gomega, c client.Client, key client.ObjectKey) {
	g.Eventually(func(ctx context.Context) error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	}).Should(gomega.Succeed())
}
