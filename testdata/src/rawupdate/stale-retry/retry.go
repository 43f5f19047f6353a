package staleretry

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"k8s.io/klog/v2"
	"knative.dev/pkg/reconciler"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/rawupdate/stale-retry/store"
)

// RetryOnConflict resends an object read outside it.
func ReadOutside(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Size = 3
		return c.Update(ctx, w) // want "stale-retry error"
	})
}

// The same through a typed client, and a copy does not help.
func Typed(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		updated := w.DeepCopy()
		updated.Status.Ready = true
		_, err := widgets.UpdateStatus(ctx, updated, metav1.UpdateOptions{}) // want "stale-retry error"
		return err
	})
}

// The object is read again, but the old one is sent.
func WrongOne(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if _, err := widgets.Get(ctx, name, metav1.GetOptions{}); err != nil {
			return err
		}
		_, err := widgets.Update(ctx, w, metav1.UpdateOptions{}) // want "stale-retry error"
		return err
	})
}

// The old ObjectMeta overwrites the version that was just read.
func OldMeta(ctx context.Context, c client.Client, w *v1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), fresh); err != nil {
			return err
		}
		fresh.ObjectMeta = w.ObjectMeta
		fresh.Spec = w.Spec
		return c.Update(ctx, fresh) // want "stale-retry error"
	})
}

// A poll that goes on after a conflict.
func Poll(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
		err := c.Update(ctx, w) // want "stale-retry error"
		if apierrors.IsConflict(err) {
			return false, nil
		}
		return true, err
	})
}

// A hand-written loop.
func Loop(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	for range 5 {
		if err := c.Update(ctx, w); !apierrors.IsConflict(err) { // want "stale-retry error"
			return err
		}
	}
	return errors.New("too many conflicts")
}

// A loop made with goto.
func Goto(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
again:
	err := c.Update(ctx, w) // want "stale-retry error"
	if apierrors.IsConflict(err) {
		goto again
	}
	return err
}

// The project's own wrapper, in another package.
func Wrapper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return store.Retry(func() error {
		return c.Update(ctx, w) // want "stale-retry error"
	})
}

// The write is in another package.
func WriteElsewhere(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return store.Save(ctx, c, w) // want "stale-retry error"
	})
}

// A generic function.
func Generic[T client.Object](ctx context.Context, c client.Client, obj T, change func(T)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		change(obj)
		return c.Update(ctx, obj) // want "stale-retry error"
	})
}

// knative's retry.
func Knative(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	return reconciler.RetryUpdateConflicts(func(int) error {
		_, err := widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "stale-retry error"
		return err
	})
}

// Right: read inside.
func ReadInside(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})
}

// Right: read again in a callee.
func ReadInCallee(ctx context.Context, c client.Client, w *v1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := store.Refresh(ctx, c, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})
}

// Right: read again only after a failure.
func ReadAfterFailure(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Spec.Size = 3
		_, updateErr := widgets.Update(ctx, w, metav1.UpdateOptions{})
		if updateErr == nil {
			return nil
		}
		if w, err = widgets.Get(ctx, name, metav1.GetOptions{}); err != nil {
			return err
		}
		return updateErr
	})
}

// Right: read again from the second attempt on.
func ReadFromSecondAttempt(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return reconciler.RetryUpdateConflicts(func(attempt int) error {
		if attempt > 0 {
			if err := c.Get(ctx, key, w); err != nil {
				return err
			}
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})
}

// Right: a cached read catches up.
func Cached(ctx context.Context, lister clientset.WidgetNamespaceLister, widgets clientset.WidgetInterface) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w, err := lister.Get("main")
		if err != nil {
			return err
		}
		w = w.DeepCopy()
		w.Spec.Size = 3
		_, err = widgets.Update(ctx, w, metav1.UpdateOptions{})
		return err
	})
}

// Right: a fresh version is copied in.
func FreshVersion(ctx context.Context, c client.Client, w *v1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), fresh); err != nil {
			return err
		}
		w.SetResourceVersion(fresh.GetResourceVersion())
		return c.Update(ctx, w)
	})
}

// Right: this retry does not repeat on a conflict.
func OtherErrors(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return retry.OnError(retry.DefaultBackoff, apierrors.IsTooManyRequests, func() error {
		return c.Update(ctx, w)
	})
}

// Right: any error ends a poll.
func PollEnds(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		if err := c.Update(ctx, w); err != nil {
			return false, err
		}
		return true, nil
	})
}

// Right: a loop over different objects is no retry.
func Each(ctx context.Context, c client.Client, list *v1.WidgetList) {
	for i := range list.Items {
		if err := c.Update(ctx, &list.Items[i]); err != nil {
			klog.ErrorS(err, "write failed")
		}
	}
}

// Right: an unlocked patch carries no version.
func Patch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Patch(ctx, w, base)
	})
}

// Right: CreateOrUpdate begins with a read.
func CreateOrUpdate(ctx context.Context, c client.Client, w *v1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := controllerutil.CreateOrUpdate(ctx, c, w, func() error {
			w.Spec.Size = 3
			return nil
		})
		return err
	})
}
