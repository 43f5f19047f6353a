package overwritten

import (
	"context"
	"errors"
	"os"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/uncheckederr/overwritten/status"
)

// Shadowed: the test after the switch sees the outer variable.
func Shadowed(ctx context.Context, c client.Client, w *v1.Widget) error {
	var err error
	switch {
	case w.Spec.Paused:
		err = c.Delete(ctx, w)
	default:
		cm, err := render(w)
		if err != nil {
			return err
		}
		err = c.Create(ctx, cm) // want "overwritten error"
	}
	return err
}

func render(w *v1.Widget) (*corev1.ConfigMap, error) {
	if len(w.Spec.Settings) == 0 {
		return nil, errors.New("no settings")
	}
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Data: w.Spec.Settings}, nil
}

// Reassigned before it is read.
func Reassigned(ctx context.Context, c client.Client, w *v1.Widget, cm *corev1.ConfigMap) error {
	err := c.Create(ctx, cm) // want "overwritten error"
	err = c.Status().Update(ctx, w)
	return err
}

// Reassigned by the next turn of a loop.
func Loop(ctx context.Context, c client.Client, widgets []*v1.Widget) error {
	var err error
	for _, w := range widgets {
		err = c.Update(ctx, w) // want "overwritten error"
	}
	return err
}

// Unread on one branch.
func OneBranch(ctx context.Context, c client.Client, w *v1.Widget) error {
	err := c.Update(ctx, w) // want "overwritten error"
	if w.Spec.Paused {
		return nil
	}
	return err
}

// Only compared with nil, while an older error, which is nil, is returned.
func OlderError(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	if _, updateErr := widgets.Update(ctx, w, metav1.UpdateOptions{}); updateErr != nil { // want "overwritten error"
		return err
	}
	return nil
}

// Replaced by a deferred assignment.
func DeferredAssignment(ctx context.Context, c client.Client, w *v1.Widget, f *os.File) (err error) {
	defer func() { err = f.Close() }()
	return c.Update(ctx, w) // want "overwritten error"
}

// A deferred write erases the sync's own error.
type erasing struct{ client.Client }

func (r *erasing) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		err = r.Status().Update(ctx, w) // want "overwritten error"
	}()
	if w.Spec.Image == "" {
		return ctrl.Result{}, errors.New("no image")
	}
	return ctrl.Result{}, nil
}

// The write is in a generic function in another package.
func AcrossPackages(ctx context.Context, c client.Client, w *v1.Widget) error {
	err := status.Save(ctx, c, w) // want "overwritten error"
	_, err = render(w)
	return err
}

// Right: each error is tested before the variable is used again.
func Reused(ctx context.Context, c client.Client, w *v1.Widget, cm *corev1.ConfigMap) error {
	err := c.Create(ctx, cm)
	if err != nil {
		return err
	}
	err = c.Status().Update(ctx, w)
	return err
}

// Right: exclusive branches assign one variable.
func Branches(ctx context.Context, c client.Client, w *v1.Widget) error {
	var err error
	if w.ResourceVersion == "" {
		err = c.Create(ctx, w)
	} else {
		err = c.Update(ctx, w)
	}
	return err
}

// Right: a fallback for one particular error.
func Fallback(ctx context.Context, c client.Client, w *v1.Widget) error {
	err := c.Update(ctx, w)
	if apierrors.IsNotFound(err) {
		err = c.Create(ctx, w)
	}
	return err
}

// Right: one non-nil error replaces another.
type replacing struct{ client.Client }

func (r *replacing) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if statusErr := r.Status().Update(ctx, w); statusErr != nil {
			err = statusErr
		}
	}()
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}})
}

// Right: the deferred write joins its error to the sync's.
type joining struct{ client.Client }

func (r *joining) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		err = errors.Join(err, r.Status().Update(ctx, w))
	}()
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}})
}

// Right: the deferred write runs only after a success.
type afterSuccess struct{ client.Client }

func (r *afterSuccess) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if err == nil {
			err = r.Status().Update(ctx, w)
		}
	}()
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}})
}

// Right: another error is returned first, so the failure still shows.
func OtherFirst(ctx context.Context, c client.Client, w *v1.Widget, cause error) error {
	err := c.Status().Update(ctx, w)
	if cause != nil {
		return cause
	}
	return err
}
