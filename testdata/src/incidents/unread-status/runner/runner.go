// Package runner is a home-made controller framework.
package runner

import (
	"context"

	"k8s.io/client-go/util/workqueue"
)

type Syncer interface {
	Sync(ctx context.Context) error
}

type Runner struct {
	syncer Syncer
	queue  workqueue.TypedRateLimitingInterface[string]
}

func New(s Syncer) *Runner {
	return &Runner{s, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
}

func (r *Runner) Run(ctx context.Context) {
	for {
		key, quit := r.queue.Get()
		if quit {
			return
		}
		if err := r.syncer.Sync(ctx); err != nil {
			r.queue.AddRateLimited(key)
		}
		r.queue.Done(key)
	}
}
