package growth

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A message that is made from its own last value.
type longer struct{ client.Client }

func (r *longer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = fmt.Sprintf("%s; checked", w.Status.Message) // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *longer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A list that gets one more entry each time.
type appended struct{ client.Client }

func (r *appended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Members = append(w.Status.Members, w.Spec.Image) // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *appended) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: it gets only what it lacks.
type appendedOnce struct{ client.Client }

func (r *appendedOnce) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !slices.Contains(w.Status.Members, w.Spec.Image) {
		w.Status.Members = append(w.Status.Members, w.Spec.Image)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *appendedOnce) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: repeats are taken out again.
type compacted struct{ client.Client }

func (r *compacted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Members = append(w.Status.Members, w.Spec.Image)
	w.Status.Members = slices.Compact(w.Status.Members)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *compacted) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// An age in microseconds is new each time.
type finelyRounded struct{ client.Client }

func (r *finelyRounded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = time.Since(w.CreationTimestamp.Time).Truncate(time.Microsecond).String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *finelyRounded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// One in seconds is new each second.
type roundedToSeconds struct{ client.Client }

func (r *roundedToSeconds) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = time.Since(w.CreationTimestamp.Time).Round(time.Second).String() // want "unstable-value warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *roundedToSeconds) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: one in hours is not.
type roundedToHours struct{ client.Client }

func (r *roundedToHours) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = time.Since(w.CreationTimestamp.Time).Round(time.Hour).String()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *roundedToHours) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Random bytes that are read into a buffer.
type readFull struct{ client.Client }

func (r *readFull) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	token := make([]byte, 8)
	if _, err := io.ReadFull(rand.Reader, token); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Hash = fmt.Sprintf("%x", token) // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *readFull) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
