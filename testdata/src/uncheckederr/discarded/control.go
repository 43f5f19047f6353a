package discarded

import (
	"context"
	"iter"

	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A loop with no exit.
func Forever(ctx context.Context, c client.Client, updates <-chan *v1.Widget) {
	for {
		c.Update(ctx, <-updates) // want "discarded error"
	}
}

// A defer in a loop, under a recover.
func DeferInLoop(ctx context.Context, c client.Client, widgets []*v1.Widget) {
	defer func() {
		if p := recover(); p != nil {
			klog.Error(p)
		}
	}()
	for _, w := range widgets {
		defer c.Status().Update(ctx, w) // want "discarded error"
	}
}

// The body of a range over a function.
func RangeFunc(ctx context.Context, c client.Client, widgets iter.Seq[*v1.Widget]) {
	for w := range widgets {
		c.Update(ctx, w) // want "discarded error"
	}
}

// Right: a return inside such a body is the outer function's.
func RangeFuncReturns(ctx context.Context, c client.Client, widgets iter.Seq[*v1.Widget]) error {
	for w := range widgets {
		if err := c.Update(ctx, w); err != nil {
			return err
		}
	}
	return nil
}

// Right: a function with no body is not known to write.
func external(w *v1.Widget) error

func NoBody(w *v1.Widget) {
	external(w)
}
