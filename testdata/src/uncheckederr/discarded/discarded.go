package discarded

import (
	"context"
	"errors"
	"fmt"
	"os"

	pkgerrors "github.com/pkg/errors"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/uncheckederr/discarded/status"
)

// A bare call.
type bare struct{ client.Client }

func (r *bare) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	r.Status().Update(ctx, w) // want "discarded error"
	return ctrl.Result{}, nil
}

// Every verb is a write.
func Verbs(ctx context.Context, c client.Client, w *v1.Widget, cm *corev1.ConfigMap, base client.Patch) {
	c.Create(ctx, cm)                                                                // want "discarded error"
	c.Patch(ctx, w, base)                                                            // want "discarded error"
	c.Apply(ctx, corev1ac.Secret(w.Name, w.Namespace), client.FieldOwner("widgets")) // want "discarded error"
}

// In a go statement.
func Go(ctx context.Context, c client.Client, w *v1.Widget) {
	go c.Update(ctx, w) // want "discarded error"
}

// In a defer statement.
type deferred struct{ client.Client }

func (r *deferred) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer r.Status().Update(ctx, w) // want "discarded error"
	w.Status.Ready = true
	return ctrl.Result{}, nil
}

// The error is wrapped, and the wrap is dropped.
func Wrapped(ctx context.Context, c client.Client, w *v1.Widget) error {
	if err := c.Update(ctx, w); err != nil { // want "discarded error"
		fmt.Errorf("update: %w", err)
	}
	return nil
}

// The same with pkg/errors.
func PkgErrors(ctx context.Context, c client.Client, w *v1.Widget) error {
	if err := c.Update(ctx, w); err != nil { // want "discarded error"
		pkgerrors.Wrap(err, "update")
	}
	return nil
}

// An explicit blank is a warning.
type blank struct{ client.Client }

func (r *blank) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	_ = r.Status().Update(ctx, w) // want "discarded warning"
	return ctrl.Result{}, nil
}

// So is a blank beside a result that is kept.
func BlankSecond(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget) *v1.Widget {
	saved, _ := widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "discarded warning"
	return saved
}

// A write two calls down, in another package.
func Deep(ctx context.Context, c client.Client, w *v1.Widget) {
	status.MarkReady(ctx, c, w) // want "discarded error"
}

// A generic helper.
func Generic(ctx context.Context, c client.Client, w *v1.Widget) {
	status.Save(ctx, c, w) // want "discarded error"
}

// A write behind the project's interface.
func Interface(ctx context.Context, reporter status.Reporter, w *v1.Widget) {
	reporter.Report(ctx, w) // want "discarded error"
}

// A write in a function held by a field.
type hooks struct {
	save func(context.Context, client.Client, *v1.Widget) error
}

func newHooks() *hooks { return &hooks{save: status.MarkReady} }

func (h *hooks) run(ctx context.Context, c client.Client, w *v1.Widget) {
	h.save(ctx, c, w) // want "discarded error"
}

// SyncStatus is a status write by its name alone.
type Syncer interface {
	SyncStatus(ctx context.Context) error
}

func ByName(ctx context.Context, s Syncer) {
	s.SyncStatus(ctx) // want "discarded error"
}

// A retry returns the error of its last attempt.
func Retry(ctx context.Context, c client.Client, key client.ObjectKey) {
	retry.RetryOnConflict(retry.DefaultRetry, func() error { // want "discarded error"
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})
}

// Best effort, on a path that returns an error anyway, is a note.
type bestEffort struct{ client.Client }

func (r *bestEffort) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); err != nil {
		w.Status.Phase = "Failed"
		r.Status().Update(ctx, w) // want "discarded note"
		return ctrl.Result{}, err
	}
	if w.Spec.Image == "" {
		w.Status.Phase = "Invalid"
		_ = r.Status().Update(ctx, w) // want "discarded note"
		return ctrl.Result{}, errors.New("no image")
	}
	return ctrl.Result{}, nil
}

// It is not best effort if that error may be nil.
func MaybeNil(ctx context.Context, c client.Client, w *v1.Widget, cause error) error {
	c.Status().Update(ctx, w) // want "discarded error"
	return cause
}

// Right: the error is returned.
func Returned(ctx context.Context, c client.Client, w *v1.Widget) error {
	return status.MarkReady(ctx, c, w)
}

// Right: the error is sent to whoever waits for it.
func Sent(ctx context.Context, c client.Client, w *v1.Widget, done chan<- error) {
	go func() { done <- c.Update(ctx, w) }()
}

// Right: reads, files and helpers that write nothing are errcheck's job.
func NotWrites(ctx context.Context, c client.Client, w *v1.Widget) {
	c.Get(ctx, client.ObjectKeyFromObject(w), w)
	os.Remove(w.Name)
	status.Validate(w)
}

// Right: dry runs and access reviews are not writes.
func Probes(ctx context.Context, c client.Client, w *v1.Widget) {
	c.Update(ctx, w, client.DryRunAll)
	c.Create(ctx, &authorizationv1.SubjectAccessReview{})
}

// Right: an interface whose only implementation is a mock proves no write.
type Notifier interface {
	Notify(ctx context.Context, w *v1.Widget) error
}

func Mocked(ctx context.Context, n Notifier, w *v1.Widget) {
	n.Notify(ctx, w)
}

// Right: nor does an interface that half the world implements.
func Common(w runtime.Object, err error) {
	w.DeepCopyObject()
	err.Error()
}
