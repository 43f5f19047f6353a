package status

import (
	"context"
	"errors"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func MarkReady(ctx context.Context, c client.Client, w *v1.Widget) error {
	w.Status.Ready = true
	return Save(ctx, c, w)
}

func Save[T client.Object](ctx context.Context, c client.Client, obj T) error {
	if err := c.Status().Update(ctx, obj); err != nil {
		return fmt.Errorf("save %s: %v", obj.GetName(), err)
	}
	return nil
}

func Validate(w *v1.Widget) error {
	if w.Spec.Image == "" {
		return errors.New("no image")
	}
	return nil
}

type Reporter interface {
	Report(ctx context.Context, w *v1.Widget) error
}

type reporter struct{ c client.Client }

func NewReporter(c client.Client) Reporter { return reporter{c} }

func (r reporter) Report(ctx context.Context, w *v1.Widget) error { return MarkReady(ctx, r.c, w) }
