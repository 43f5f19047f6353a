// Package queue is a home-made framework, which adapts a function of a name to its own handler type.
package queue

import (
	"context"

	"k8s.io/client-go/util/workqueue"
)

type handler func(ctx context.Context, key any) error

type Runner struct {
	items  workqueue.TypedRateLimitingInterface[any]
	handle handler
}

func New(sync func(ctx context.Context, name string) error) *Runner {
	return &Runner{
		items:  workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[any]()),
		handle: func(ctx context.Context, key any) error { return sync(ctx, key.(string)) },
	}
}

func (r *Runner) Next(ctx context.Context) bool {
	key, quit := r.items.Get()
	if quit {
		return false
	}
	defer r.items.Done(key)
	if err := r.handle(ctx, key); err != nil {
		r.items.AddRateLimited(key)
	}
	return true
}
