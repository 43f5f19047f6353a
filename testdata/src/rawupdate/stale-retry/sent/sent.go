package sent

import (
	"context"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"k8s.io/client-go/util/retry"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The whole object is sent, with its version.
func Merge(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Paused = true
		return c.Patch(ctx, w, client.Merge) // want "stale-retry error"
	})
}

// Right: this object has none.
func MergeBuilt(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{Spec: v1.WidgetSpec{Paused: true}}
	w.Name = key.Name
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Patch(ctx, w, client.Merge)
	})
}

// The body is what is sent, and it is read outside.
func OldScale(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	scale := &autoscalingv1.Scale{}
	if err := c.SubResource("scale").Get(ctx, w, scale); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		scale.Spec.Replicas = 2
		return c.SubResource("scale").Update(ctx, w, client.WithSubResourceBody(scale)) // want "stale-retry error"
	})
}

// Right: the body is read inside.
func NewScale(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		scale := &autoscalingv1.Scale{}
		if err := c.SubResource("scale").Get(ctx, w, scale); err != nil {
			return err
		}
		scale.Spec.Replicas = 2
		return c.SubResource("scale").Update(ctx, w, client.WithSubResourceBody(scale))
	})
}

// Right: it has no version.
func BuiltScale(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		scale := &autoscalingv1.Scale{}
		scale.Spec.Replicas = 2
		return c.SubResource("scale").Update(ctx, w, client.WithSubResourceBody(scale))
	})
}

// The new read goes nowhere.
func Unused(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Paused = true
		err := c.Update(ctx, w) // want "stale-retry error"
		if err != nil {
			latest := &v1.Widget{}
			if err := c.Get(ctx, key, latest); err != nil {
				return err
			}
			klog.Info(latest.ResourceVersion)
		}
		return err
	})
}

// Its version does not.
func OnlyStatus(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Paused = true
		err := c.Update(ctx, w) // want "stale-retry error"
		if err != nil {
			latest := &v1.Widget{}
			if err := c.Get(ctx, key, latest); err != nil {
				return err
			}
			w.Status = latest.Status
		}
		return err
	})
}

// Right: it takes the place of the object.
func Replaced(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Paused = true
		err := c.Update(ctx, w)
		if err != nil {
			latest := &v1.Widget{}
			if err := c.Get(ctx, key, latest); err != nil {
				return err
			}
			w = latest
		}
		return err
	})
}

// Right: it is copied over the object.
func Copied(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Paused = true
		err := c.Update(ctx, w)
		if err != nil {
			latest := &v1.Widget{}
			if err := c.Get(ctx, key, latest); err != nil {
				return err
			}
			latest.DeepCopyInto(w)
		}
		return err
	})
}

// Right: its version is.
func Version(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Paused = true
		err := c.Update(ctx, w)
		if err != nil {
			latest := &v1.Widget{}
			if err := c.Get(ctx, key, latest); err != nil {
				return err
			}
			w.SetResourceVersion(latest.GetResourceVersion())
		}
		return err
	})
}
