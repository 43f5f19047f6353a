package maskedconflict

import (
	"context"
	"errors"
	"fmt"
	"time"

	pkgerrors "github.com/pkg/errors"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/rawupdate/masked-conflict/store"
)

// Flattened with %v before the retry.
func Verb(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if err := c.Update(ctx, w); err != nil {
			return fmt.Errorf("update %s: %v", key, err) // want "masked-conflict error"
		}
		return nil
	})
}

// Flattened with Error.
func Text(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if err := c.Update(ctx, w); err != nil {
			return errors.New("update: " + err.Error()) // want "masked-conflict error"
		}
		return nil
	})
}

// Hidden in an aggregate.
func Aggregate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		err := c.Update(ctx, w)
		return utilerrors.NewAggregate([]error{err}) // want "masked-conflict error"
	})
}

// Flattened in a callee, before IsConflict.
type tested struct{ client.Client }

func (r *tested) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.resize(ctx, w)
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}

func (r *tested) resize(ctx context.Context, w *v1.Widget) error {
	w.Spec.Size = 3
	if err := r.Update(ctx, w); err != nil {
		return fmt.Errorf("resize: %s", err) // want "masked-conflict note"
	}
	return nil
}

// Flattened by a generic function in another package.
func Elsewhere(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		return store.SaveFlat(ctx, c, w) // want "masked-conflict error"
	})
}

// Right: %w keeps the conflict.
func Wrapped(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if err := c.Update(ctx, w); err != nil {
			return fmt.Errorf("update %v: %w", key, err)
		}
		return nil
	})
}

// Right: so does pkg/errors.
func PkgErrors(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		return pkgerrors.Wrap(c.Update(ctx, w), "update")
	})
}

// Right: the retry accepts any error.
func AnyError(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.OnError(retry.DefaultRetry, func(error) bool { return true }, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if err := c.Update(ctx, w); err != nil {
			return fmt.Errorf("update: %v", err)
		}
		return nil
	})
}

// Right: the conflict is passed on before the rest is flattened.
func TestedFirst(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		err := c.Update(ctx, w)
		if err == nil || apierrors.IsConflict(err) {
			return err
		}
		return fmt.Errorf("update: %v", err)
	})
}

// Right: flattened after the retry has seen it.
func After(ctx context.Context, c client.Client, key client.ObjectKey) error {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		return c.Update(ctx, w)
	})
	if err != nil {
		return fmt.Errorf("update: %v", err)
	}
	return nil
}

// Right: the work queue retries any error.
type queued struct{ client.Client }

func (r *queued) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	return ctrl.Result{}, store.SaveFlat(ctx, r.Client, w)
}
