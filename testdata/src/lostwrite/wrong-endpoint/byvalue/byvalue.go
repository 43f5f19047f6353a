package byvalue

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// observed returns its argument at two places, and has changed the status only by the second.
func observed(d appsv1.Deployment) appsv1.Deployment {
	if d.Spec.Paused {
		return d
	}
	d.Status.ObservedGeneration = d.Generation
	return d
}

func ToMain(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var live appsv1.Deployment
	if err := c.Get(ctx, key, &live); err != nil {
		return err
	}
	next := observed(live)
	return c.Update(ctx, &next) // want "wrong-endpoint error"
}

// Right: the change goes where it is stored.
func ToStatus(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var live appsv1.Deployment
	if err := c.Get(ctx, key, &live); err != nil {
		return err
	}
	next := observed(live)
	return c.Status().Update(ctx, &next)
}
