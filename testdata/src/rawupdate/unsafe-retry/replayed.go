package unsafe

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The sum rests on the old read.
func OldCount(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	next := w.Status.Count + 1
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		latest.Status.Count = next // want "unsafe-retry warning"
		return c.Status().Update(ctx, latest)
	})
}

// So does the list.
func OldList(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), latest); err != nil {
			return err
		}
		latest.SetFinalizers(append(w.GetFinalizers(), "example.com/drain")) // want "unsafe-retry warning"
		return c.Update(ctx, latest)
	})
}

// The whole old spec is put back.
func OldSpec(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Name}, latest); err != nil {
			return err
		}
		latest.Spec = w.Spec // want "unsafe-retry warning"
		return c.Update(ctx, latest)
	})
}

// Only the version is new.
func OldObject(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		w.ResourceVersion = latest.ResourceVersion // want "unsafe-retry warning"
		return c.Update(ctx, w)
	})
}

// A typed client.
func OldData(ctx context.Context, core corev1client.CoreV1Interface, namespace string) error {
	old, err := core.ConfigMaps(namespace).Get(ctx, "settings", metav1.GetOptions{})
	if err != nil {
		return err
	}
	old.Data["paused"] = "true"
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest, err := core.ConfigMaps(namespace).Get(ctx, "settings", metav1.GetOptions{})
		if err != nil {
			return err
		}
		latest.Data = old.Data // want "unsafe-retry warning"
		_, err = core.ConfigMaps(namespace).Update(ctx, latest, metav1.UpdateOptions{})
		return err
	})
}

// Right: the spec comes from another object.
func Mirror(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKey{Namespace: "mirror", Name: w.Name}, latest); err != nil {
			return err
		}
		latest.Spec = w.Spec
		return c.Update(ctx, latest)
	})
}

// Right: a status is taken to have one writer.
func OwnStatus(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		latest.Status = w.Status
		return c.Status().Update(ctx, latest)
	})
}

// Right: the present value is kept.
func Merges(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		latest.Spec.Targets = append(latest.Spec.Targets, w.Spec.Targets...)
		return c.Update(ctx, latest)
	})
}

// Right: nobody has changed the spec.
func SameGeneration(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		if latest.Generation != w.Generation {
			return nil
		}
		latest.Spec = w.Spec
		return c.Update(ctx, latest)
	})
}

// Right: what is handed in may be what is wanted.
func Desired(ctx context.Context, c client.Client, desired *v1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(desired), latest); err != nil {
			return err
		}
		latest.Spec = desired.Spec
		return c.Update(ctx, latest)
	})
}
