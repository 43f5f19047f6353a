package flat

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func resize(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Size++
	return c.Update(ctx, w)
}

// The first formatting loses the conflict, and the second has nothing left to lose.
func Twice(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := resize(ctx, c, key); err != nil {
			err = fmt.Errorf("resize: %v", err) // want "masked-conflict"
			return fmt.Errorf("widget %s: %v", key, err)
		}
		return nil
	})
}

type failure struct{ text string }

func (f failure) Error() string { return f.text }

func newFailure(text string) error { return failure{text: text} }

func grow(ctx context.Context, c client.Client, w *v1.Widget) error {
	w.Spec.Size++
	if err := c.Update(ctx, w); err != nil {
		return newFailure(err.Error())
	}
	return nil
}

// An error of the project's own type is not nil, so the formatting further down never sees the conflict.
func Own(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if err := grow(ctx, c, w); err != nil {
			return err
		}
		if err := c.Get(ctx, key, &v1.Gizmo{}); err != nil {
			return fmt.Errorf("gizmo %s: %v", key, err)
		}
		return nil
	})
}
