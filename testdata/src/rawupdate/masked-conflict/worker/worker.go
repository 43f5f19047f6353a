// Package worker has a queue's worker that retries every error.
package worker

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type controller struct {
	client.Client
	queue workqueue.TypedRateLimitingInterface[string]
}

// It asks about a conflict only to choose a log level.
func (c *controller) next(ctx context.Context) bool {
	key, quit := c.queue.Get()
	if quit {
		return false
	}
	defer c.queue.Done(key)
	err := c.sync(ctx, key)
	if err == nil {
		c.queue.Forget(key)
		return true
	}
	if apierrors.IsConflict(err) {
		klog.V(4).Info(err)
	} else {
		klog.Error(err)
	}
	c.queue.AddRateLimited(key)
	return true
}

func (c *controller) sync(ctx context.Context, key string) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKey{Name: key}, w); err != nil {
		return err
	}
	w.Spec.Size = 3
	if err := c.Update(ctx, w); err != nil {
		return fmt.Errorf("resize: %v", err)
	}
	return nil
}
