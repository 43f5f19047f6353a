package shared

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type Child struct {
	client.Client
	build func(*v1.Widget) *appsv1.DaemonSet
}

func New(c client.Client, build func(*v1.Widget) *appsv1.DaemonSet) *Child { return &Child{c, build} }

// Right, for all that this package can see.
func (c *Child) Sync(ctx context.Context, w *v1.Widget) error {
	live, desired := &appsv1.DaemonSet{}, c.build(w)
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if reflect.DeepEqual(live.Spec.Template.Spec.Containers, desired.Spec.Template.Spec.Containers) {
		return nil
	}
	live.Spec = desired.Spec
	return c.Update(ctx, live)
}
