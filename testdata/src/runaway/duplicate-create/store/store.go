package store

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Create[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return c.Create(ctx, obj)
}

// Expectations counts the creations that the cache has yet to show.
type Expectations struct{ pending map[string]int }

func (e *Expectations) ExpectCreations(key string, n int)     { e.pending[key] += n }
func (e *Expectations) CreationObserved(key string)           { e.pending[key]-- }
func (e *Expectations) SatisfiedExpectations(key string) bool { return e.pending[key] <= 0 }
