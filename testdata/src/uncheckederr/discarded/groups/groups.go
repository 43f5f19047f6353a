package groups

import (
	"context"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func publish(ctx context.Context, c client.Client, name string) error {
	return c.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}})
}

func Dropped(ctx context.Context, c client.Client) {
	var group errgroup.Group
	group.Go(func() error { return publish(ctx, c, "a") })
	group.Wait() // want "discarded error"
}

// Right: the error of the group is returned.
func Returned(ctx context.Context, c client.Client) error {
	var group errgroup.Group
	group.Go(func() error { return publish(ctx, c, "a") })
	group.Go(func() error { return publish(ctx, c, "b") })
	return group.Wait()
}
