package plain

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Mutual recursion.
func Ping(ctx context.Context, c client.Client, w *v1.Widget, n int) error {
	if n == 0 {
		return c.Update(ctx, w) // want "plain warning"
	}
	return pong(ctx, c, w, n-1)
}

func pong(ctx context.Context, c client.Client, w *v1.Widget, n int) error {
	return Ping(ctx, c, w, n/2)
}

// A recursive type, walked by a pointer.
type Node struct {
	Widget   *v1.Widget
	Next     *Node
	Children map[string]Node
}

func Last(ctx context.Context, c client.Client, p *Node) error {
	for p.Next != nil {
		p = p.Next
	}
	return c.Update(ctx, p.Widget) // want "plain warning"
}

// A client that can wrap itself.
type Counting struct {
	client.Client
	calls int
}

func (c *Counting) Wrap() *Counting { return &Counting{Client: c} }

func (c *Counting) Save(ctx context.Context, w *v1.Widget) error {
	c.calls++
	return c.Wrap().Wrap().Update(ctx, w) // want "plain warning"
}
