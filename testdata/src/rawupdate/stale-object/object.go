package staleobject

import (
	"context"

	"github.com/rancher/wrangler/v3/pkg/generic"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/rawupdate/stale-object/store"
)

// A typed client's result is discarded, and the old object is sent again.
func Discarded(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Finalizers = append(w.Finalizers, "example.com/cleanup")
	if _, err := widgets.Update(ctx, w, metav1.UpdateOptions{}); err != nil {
		return err
	}
	w.Status.Ready = true
	_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "stale-object warning"
	return err
}

// A copy is written, so the original keeps its old version.
func CopyWritten(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	updated := w.DeepCopy()
	updated.Spec.Size = 3
	if err := c.Update(ctx, updated); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Status().Update(ctx, w) // want "stale-object warning"
}

// Both writes are behind wrappers in another package.
func Wrappers(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	if _, err := store.Save(ctx, widgets, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return store.SaveStatus(ctx, widgets, w) // want "stale-object warning"
}

// wrangler's generic client leaves its argument alone too.
func Wrangler(widgets generic.ClientInterface[*v1.Widget, *v1.WidgetList]) error {
	w, err := widgets.Get("default", "main", metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	if _, err := widgets.Update(w); err != nil {
		return err
	}
	w.Status.Ready = true
	_, err = widgets.UpdateStatus(w) // want "stale-object warning"
	return err
}

// A custom object that never had a version is refused.
func NeverRead(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	w.Spec.Size = 3
	return c.Update(ctx, w) // want "stale-object error"
}

// The live object is read, but the desired one is sent.
func DesiredSent(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	desired := store.Desired(key.Name)
	if w.Spec.Size == desired.Spec.Size {
		return nil
	}
	return c.Update(ctx, desired) // want "stale-object error"
}

// Right: the result is used.
func ResultUsed(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	w, err = widgets.Update(ctx, w, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	w.Status.Ready = true
	_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

// Right: controller-runtime refreshes its argument.
func Refreshed(ctx context.Context, c client.Client, key client.ObjectKey) error {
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

// Right: the version is copied over.
func VersionCopied(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	saved, err := widgets.Update(ctx, w, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	w.ResourceVersion = saved.ResourceVersion
	w.Status.Ready = true
	_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

// Right: the desired object gets the live version.
func DesiredWithVersion(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	desired := store.Desired(key.Name)
	desired.SetResourceVersion(w.GetResourceVersion())
	return c.Update(ctx, desired)
}

// Right: the writes are on exclusive branches.
func Exclusive(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if w.Spec.Size == 0 {
		w.Spec.Size = 3
		_, err = widgets.Update(ctx, w, metav1.UpdateOptions{})
	} else {
		w.Status.Ready = true
		_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	}
	return err
}

// Right: Create fills in the version.
func Created(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := store.Desired(key.Name)
	if err := c.Create(ctx, w); err != nil {
		return err
	}
	w.Status.Phase = "New"
	return c.Status().Update(ctx, w)
}

// Right: the server accepts a ConfigMap with no version.
func Unconditional(ctx context.Context, c client.Client, w *v1.Widget) error {
	return c.Update(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Data: w.Spec.Settings})
}
