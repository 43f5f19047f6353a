package discarded

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The second call would return AlreadyExists.
func NoFixForCreate(ctx context.Context, c client.Client, ns *corev1.Namespace) error {
	c.Create(ctx, ns) // want "discarded error"
	return nil
}

// The second call would return NotFound.
func NoFixForDelete(ctx context.Context, c client.Client, ns *corev1.Namespace) error {
	remove(ctx, c, ns) // want "discarded error"
	return nil
}

func remove(ctx context.Context, c client.Client, o client.Object) error { return c.Delete(ctx, o) }

// The first error would end the poll.
func NoFixInPoll(ctx context.Context, c client.Client, ns *corev1.Namespace) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		c.Patch(ctx, ns, client.Merge) // want "discarded error"
		return false, nil
	})
}
