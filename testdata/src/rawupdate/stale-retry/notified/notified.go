package notified

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v4"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func report(err error, next time.Duration) { klog.ErrorS(err, "trying again", "after", next) }

// The first function is the one that is repeated, and it does not read.
func Stale(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return backoff.RetryNotify(func() error {
		w.Spec.Paused = true
		return c.Update(ctx, w) // want "stale-retry error"
	}, backoff.NewExponentialBackOff(), report)
}

// Right: it reads.
func Fresh(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return backoff.RetryNotify(func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		return c.Update(ctx, w)
	}, backoff.NewExponentialBackOff(), report)
}
