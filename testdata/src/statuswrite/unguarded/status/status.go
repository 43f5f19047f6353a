package status

import (
	"context"
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func Save[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return c.Status().Update(ctx, obj)
}

func Differs(a, b *v1.Widget) bool { return !reflect.DeepEqual(a.Status, b.Status) }

func SaveIfChanged(ctx context.Context, c client.Client, before, after *v1.Widget) error {
	if !Differs(before, after) {
		return nil
	}
	return Save(ctx, c, after)
}
