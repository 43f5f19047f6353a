package brokenguard

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/statuswrite/broken-guard/change"
)

// A pointer against a value is never equal.
type pointerAndValue struct{ client.Client }

func (r *pointerAndValue) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.Status.DeepCopy()
	w.Status.Ready = true
	if reflect.DeepEqual(before, w.Status) { // want "broken-guard error"
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *pointerAndValue) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// == compares the addresses.
func Pointers(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	before := w.DeepCopy()
	w.Spec.Replicas = ptr.To(w.Spec.Size)
	if before.Spec.Replicas == w.Spec.Replicas { // want "broken-guard error"
		return nil
	}
	return c.Update(ctx, w)
}

// The snapshot is the object itself.
func Alias(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	before := w
	w.Status.Ready = true
	if equality.Semantic.DeepEqual(before.Status, w.Status) { // want "broken-guard error"
		return nil
	}
	return c.Status().Update(ctx, w)
}

// A struct copy shares the map that is changed.
func SharedMap(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	before := w.Status
	w.Status.Settings["image"] = w.Spec.Image
	if reflect.DeepEqual(before, w.Status) { // want "broken-guard error"
		return nil
	}
	return c.Status().Update(ctx, w)
}

// It also shares the slice, which a function in another package changes.
func SharedSlice(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	before := w.Status
	change.First(w.Status.Members, w.Spec.Image)
	if reflect.DeepEqual(before, w.Status) { // want "broken-guard error"
		return nil
	}
	return c.Status().Update(ctx, w)
}

// The snapshot is taken after the change.
func Late(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Status.Ready = true
	before := w.DeepCopy()
	if !equality.Semantic.DeepEqual(before.Status, w.Status) { // want "broken-guard error"
		_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	}
	return err
}

// One field is compared and another is assigned.
func OtherField(ctx context.Context, c client.Client, key client.ObjectKey, image string) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if w.Status.Phase != image { // want "broken-guard error"
		w.Status.Message = image
		return c.Status().Update(ctx, w)
	}
	return nil
}

// The first change that reports true skips the second.
func ShortCircuit(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if change.Size(w) || change.Ready(w) { // want "broken-guard error"
		return c.Status().Update(ctx, w)
	}
	return nil
}

// Right: a pointer against a pointer.
func BothPointers(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	before := w.Status.DeepCopy()
	w.Status.Ready = true
	if reflect.DeepEqual(before, &w.Status) {
		return nil
	}
	return c.Status().Update(ctx, w)
}

// Right: a test for nil, then of the values.
func Dereferenced(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if w.Spec.Replicas != nil && *w.Spec.Replicas == w.Spec.Size {
		return nil
	}
	w.Spec.Replicas = ptr.To(w.Spec.Size)
	return c.Update(ctx, w)
}

// Right: a struct copy is enough when fields are replaced.
func StructCopy(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	before := w.Status
	w.Status.Ready = true
	w.Status.Members = []string{w.Spec.Image}
	if reflect.DeepEqual(before, w.Status) {
		return nil
	}
	return c.Status().Update(ctx, w)
}

// Right: the copy is changed, and the original is the snapshot.
func CopyChanged(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	updated := w.DeepCopy()
	updated.Status.Ready = true
	if !change.Same(w.Status, updated.Status) {
		_, err = widgets.UpdateStatus(ctx, updated, metav1.UpdateOptions{})
	}
	return err
}

// Right: the compared field is among those assigned.
func AmongOthers(ctx context.Context, c client.Client, key client.ObjectKey, image string) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if w.Status.Hash != image {
		w.Status.Hash, w.Status.Message = image, "rolled out"
		return c.Status().Update(ctx, w)
	}
	return nil
}

// Right: both changes run.
func BothRun(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	changed := change.Size(w)
	changed = change.Ready(w) || changed
	if changed {
		return c.Status().Update(ctx, w)
	}
	return nil
}

// Right: || between tests that change nothing.
func PureTests(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if !w.Status.Ready || !change.Same(w.Status.Size, w.Spec.Size) {
		w.Status.Ready, w.Status.Size = true, w.Spec.Size
		return c.Status().Update(ctx, w)
	}
	return nil
}

// Right: pointers are compared for identity, and no write depends on it.
func Contains(widgets []*v1.Widget, w *v1.Widget) bool {
	for _, other := range widgets {
		if other == w {
			return true
		}
	}
	return false
}
