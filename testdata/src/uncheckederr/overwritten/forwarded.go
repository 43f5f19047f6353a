package overwritten

import (
	"context"

	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func forwardError(err error) error { return err }

func logError(err error) error {
	klog.Error(err)
	return err
}

// A helper that only returns the error does not read it.
func overwritesForwarded(ctx context.Context, c client.Client, w *v1.Widget) error {
	err := forwardError(c.Status().Update(ctx, w)) // want "overwritten error"
	err = c.Delete(ctx, w)
	return err
}

// Right: this helper logs it.
func overwritesLogged(ctx context.Context, c client.Client, w *v1.Widget) error {
	err := logError(c.Status().Update(ctx, w))
	err = c.Delete(ctx, w)
	return err
}

// Right: the error is only for the log, though a path that does not log it reaches the join first.
func logsByVerbosity(ctx context.Context, c client.Client, w *v1.Widget, isEnabled, isVerbose bool) error {
	if err := c.Status().Update(ctx, w); isEnabled && err != nil && isVerbose {
		klog.Error(err)
	}
	return nil
}
