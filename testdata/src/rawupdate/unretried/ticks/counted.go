package ticks

import (
	"context"
	"log"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The loop ends itself by its counter.
func Attempts(ctx context.Context, c client.Client, key client.ObjectKey) {
	const attempts = 10
	for i := 0; i < attempts; i++ {
		switch err := stampInAttempt(ctx, c, key); err {
		case nil:
			i = attempts
		default:
			log.Print(err)
		}
	}
}

func stampInAttempt(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Count++
	return c.Status().Update(ctx, w)
}

// The second Update stands in for the first, whose finding says it all.
func EitherEndpoint(ctx context.Context, c client.Client, key client.ObjectKey) {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return
	}
	w.Status.Count++
	err := c.Status().Update(ctx, w) // want "unretried warning"
	if apierrors.IsNotFound(err) {
		err = c.Update(ctx, w)
	}
	if err != nil {
		log.Print(err)
	}
}
