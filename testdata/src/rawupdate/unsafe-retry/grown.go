package unsafe

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The list outlives the attempt.
func Appends(ctx context.Context, c client.Client, key client.ObjectKey) error {
	targets := []string{"east"}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		targets = append(targets, latest.Spec.Targets...) // want "unsafe-retry warning"
		latest.Spec.Targets = targets
		return c.Update(ctx, latest)
	})
}

// So does a text.
func Concatenates(ctx context.Context, c client.Client, key client.ObjectKey) error {
	message := "paused"
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		message += " in " + latest.Status.Phase // want "unsafe-retry warning"
		latest.Status.Message = message
		return c.Status().Update(ctx, latest)
	})
}

// And a field of another object.
func GrowsDesired(ctx context.Context, c client.Client, key client.ObjectKey) error {
	desired := &v1.Widget{}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		desired.Spec.Targets = append(desired.Spec.Targets, latest.Name) // want "unsafe-retry warning"
		latest.Spec = desired.Spec
		return c.Update(ctx, latest)
	})
}

// A loop is a retry too.
func InLoop(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var targets []string
	for {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		targets = append(targets, w.Name) // want "unsafe-retry warning"
		w.Spec.Targets = targets
		if err := c.Update(ctx, w); !apierrors.IsConflict(err) {
			return err
		}
	}
}

// Right: each attempt starts the list anew.
func Resets(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var targets []string
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		targets = nil
		targets = append(targets, latest.Name)
		latest.Spec.Targets = targets
		return c.Update(ctx, latest)
	})
}

// Right: it adds only what is missing.
func LooksFirst(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var targets []string
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		if !slices.Contains(targets, latest.Name) {
			targets = append(targets, latest.Name)
		}
		latest.Spec.Targets = targets
		return c.Update(ctx, latest)
	})
}

// Right: the read replaces what the last attempt has added.
func ReadsOver(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Targets = append(w.Spec.Targets, "east")
		return c.Update(ctx, w)
	})
}

// Right: the attempts are counted on purpose.
func CountsTries(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var tries int64
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &v1.Widget{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		tries++
		latest.Status.Count = tries
		return c.Status().Update(ctx, latest)
	})
}
