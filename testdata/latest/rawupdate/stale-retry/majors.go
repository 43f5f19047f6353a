package staleretry

import (
	"context"

	"github.com/avast/retry-go/v5"
	"github.com/cenkalti/backoff/v7"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// retry-go v5 repeats an Update of the same copy.
func resendWithRetrier(ctx context.Context, c client.Client, cm *corev1.ConfigMap) error {
	return retry.New(retry.Attempts(3)).Do(func() error {
		cm.Data["a"] = "1"
		return c.Update(ctx, cm) // want "stale-retry"
	})
}

// Each attempt reads the object again.
func rereadWithRetrier(ctx context.Context, c client.Client, cm *corev1.ConfigMap) error {
	return retry.New(retry.Attempts(3)).Do(func() error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(cm), cm); err != nil {
			return err
		}
		cm.Data["a"] = "1"
		return c.Update(ctx, cm)
	})
}

// backoff v7 repeats an Update of the same copy.
func resendWithBackoff(ctx context.Context, c client.Client, cm *corev1.ConfigMap) error {
	_, err := backoff.Retry(ctx, func() (bool, error) {
		cm.Data["a"] = "1"
		return true, c.Update(ctx, cm) // want "stale-retry"
	})
	return backoff.LastError(err)
}

// Each attempt reads the object again.
func rereadWithBackoff(ctx context.Context, c client.Client, cm *corev1.ConfigMap) error {
	_, err := backoff.Retry(ctx, func() (bool, error) {
		if err := c.Get(ctx, client.ObjectKeyFromObject(cm), cm); err != nil {
			return false, err
		}
		cm.Data["a"] = "1"
		return true, c.Update(ctx, cm)
	})
	return backoff.LastError(err)
}
