package emptypatch

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/cluster-api/util/patch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/lostwrite/empty-patch/store"
)

// The base is the object itself.
func Alias(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	base := client.MergeFrom(w) // want "empty-patch error"
	w.Spec.Size = 3
	return c.Patch(ctx, w, base)
}

// A shallow copy shares the map that is changed.
func Shallow(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	before := *w
	w.Labels["tier"] = "web"
	return c.Patch(ctx, w, client.MergeFrom(&before)) // want "empty-patch error"
}

// The base is copied after the change.
func Late(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Status().Patch(ctx, w, client.MergeFrom(w.DeepCopy())) // want "empty-patch error"
}

// The base is copied, in another package, after one of the changes.
func LateElsewhere(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.ObservedGeneration = w.Generation
	return store.MarkReady(ctx, c, w) // want "empty-patch error"
}

// A strategic patch, in a generic function.
func Generic[T client.Object](ctx context.Context, c client.Client, obj T) error {
	base := client.StrategicMergeFrom(obj) // want "empty-patch error"
	obj.SetLabels(map[string]string{"tier": "web"})
	return c.Patch(ctx, obj, base)
}

// The base is another object.
func OtherObject(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	cm := &corev1.ConfigMap{}
	if err := c.Get(ctx, key, cm); err != nil {
		return err
	}
	base := client.MergeFrom(w.DeepCopy()) // want "empty-patch error"
	cm.Data = w.Spec.Settings
	return c.Patch(ctx, cm, base)
}

// cluster-api's helper is made after the change.
func LateHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Size = 3
	helper, err := patch.NewHelper(w, c) // want "empty-patch error"
	if err != nil {
		return err
	}
	return helper.Patch(ctx, w)
}

// Right: copied before the change.
func Before(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	return c.Patch(ctx, w, base)
}

// Right: the copy is changed, and the original is the base.
func CopyChanged(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	updated := w.DeepCopy()
	updated.Spec.Size = 3
	return c.Patch(ctx, updated, client.MergeFrom(w))
}

// Right: a shallow copy is enough for a plain field.
func ShallowField(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	before := *w
	w.Spec.Size = 3
	return c.Patch(ctx, w, client.MergeFrom(&before))
}

// Right: the earlier change has been written.
func AlreadySent(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.ObservedGeneration = w.Generation
	if err := c.Status().Update(ctx, w); err != nil {
		return err
	}
	return store.MarkReady(ctx, c, w)
}

// Right: the helper copies the object itself.
func Helper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	helper, err := patch.NewHelper(w, c)
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	return helper.Patch(ctx, w)
}

// Right: a copy through the Object interface.
func GenericCopy[T client.Object](ctx context.Context, c client.Client, obj T) error {
	base := client.MergeFrom(obj.DeepCopyObject().(client.Object))
	obj.SetLabels(map[string]string{"tier": "web"})
	return c.Patch(ctx, obj, base)
}
