package clobbered

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/lostwrite/clobbered/store"
)

// The Update's reply replaces the status before it is sent.
func StatusLost(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Size = 3
	w.Status.Ready = true
	if err := c.Update(ctx, w); err != nil { // want "clobbered error"
		return err
	}
	return c.Status().Update(ctx, w)
}

// The status write's reply replaces the finalizers.
func FinalizerLost(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	controllerutil.AddFinalizer(w, "example.com/cleanup")
	w.Status.Ready = true
	if err := c.Status().Update(ctx, w); err != nil { // want "clobbered error"
		return err
	}
	return c.Update(ctx, w)
}

// A Get replaces the change.
func ByGet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	if err := c.Get(ctx, key, w); err != nil { // want "clobbered error"
		return err
	}
	return c.Status().Update(ctx, w)
}

// The Get is in a generic function in another package.
func Elsewhere(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	if err := store.Refresh(ctx, c, w); err != nil { // want "clobbered error"
		return err
	}
	return c.Status().Update(ctx, w)
}

// Two deferred patches: the first replaces what the second is to send.
type deferred struct{ client.Client }

func (r *deferred) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	defer func() {
		err = errors.Join(err, r.Patch(ctx, w, base)) // want "clobbered error"
		err = errors.Join(err, r.Status().Patch(ctx, w, base))
	}()
	w.Spec.Size = 3
	w.Status.Ready = true
	return ctrl.Result{}, nil
}

// Right: saved and restored.
func Restored(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Size = 3
	w.Status.Ready = true
	status := w.Status.DeepCopy()
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status = *status
	return c.Status().Update(ctx, w)
}

// Right: changed after the first write.
func InOrder(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Size = 3
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Status().Update(ctx, w)
}

// Right: a copy takes the reply.
func CopySent(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	w.Status.Ready = true
	if err := c.Patch(ctx, w.DeepCopy(), base); err != nil {
		return err
	}
	return c.Status().Patch(ctx, w, base)
}

// Right: a typed client leaves its argument alone.
func Typed(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	w.Status.Ready = true
	saved, err := widgets.Update(ctx, w, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	w.ResourceVersion = saved.ResourceVersion
	_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

// Right: each attempt reads, then makes the change again.
func Retry(ctx context.Context, c client.Client, w *v1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := store.Refresh(ctx, c, w); err != nil {
			return err
		}
		w.Status.Ready = true
		return c.Status().Update(ctx, w)
	})
}

// Right: the name is set only to say what to read.
func Named(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	w.Namespace, w.Name = key.Namespace, key.Name
	if err := store.Refresh(ctx, c, w); err != nil {
		return err
	}
	w.Spec.Size = 3
	return c.Update(ctx, w)
}
