package operands

import (
	"context"
	"errors"
	"fmt"
	"time"

	goretry "github.com/sethvargo/go-retry"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

var ErrPause = errors.New("cannot pause")

// Only the sentinel is wrapped.
func Sentinel(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		latest.Spec.Paused = true
		if err := c.Update(ctx, latest); err != nil {
			return fmt.Errorf("%w (%s)", ErrPause, err) // want "masked-conflict error"
		}
		return nil
	})
}

// Right: both are.
func Both(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		latest.Spec.Paused = true
		if err := c.Update(ctx, latest); err != nil {
			return fmt.Errorf("%w: %w", ErrPause, err)
		}
		return nil
	})
}

// Right: the verb names its operand.
func Numbered(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		latest.Spec.Paused = true
		if err := c.Update(ctx, latest); err != nil {
			return fmt.Errorf("%[2]w, so %[1]v", ErrPause, err)
		}
		return nil
	})
}

// This retry repeats only what is marked for it.
func Unmarked(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return goretry.Constant(ctx, time.Second, func(ctx context.Context) error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		return c.Update(ctx, w) // want "masked-conflict error"
	})
}

// Right: the conflict is marked.
func Marked(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return goretry.Constant(ctx, time.Second, func(ctx context.Context) error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		err := c.Update(ctx, w)
		if apierrors.IsConflict(err) {
			return goretry.RetryableError(err)
		}
		return err
	})
}

// Right: every error is.
func AllMarked(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return goretry.Constant(ctx, time.Second, func(ctx context.Context) error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		return goretry.RetryableError(c.Update(ctx, w))
	})
}
