package recorders

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The recorder of tools/events is an alias of an internal type, and an event is still only a record.
type aliased struct {
	client.Client
	recorder events.EventRecorder
}

func (r *aliased) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Ready = true
	if err := r.Status().Patch(ctx, w, base); err != nil { // want "swallowed"
		r.recorder.Eventf(w, nil, corev1.EventTypeWarning, "NotSaved", "Sync", "saving the status: %v", err)
	}
	return ctrl.Result{}, nil
}

type recorder interface {
	events.EventRecorder
	Flush()
}

// So it is where the project's own interface embeds the alias.
type embedded struct {
	client.Client
	recorder recorder
}

func (r *embedded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Ready = true
	if err := r.Status().Patch(ctx, w, base); err != nil { // want "swallowed"
		r.recorder.Eventf(w, nil, corev1.EventTypeWarning, "NotSaved", "Sync", "saving the status: %v", err)
	}
	return ctrl.Result{}, nil
}

// Right: the error is returned too.
type returned struct {
	client.Client
	recorder events.EventRecorder
}

func (r *returned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Ready = true
	if err := r.Status().Patch(ctx, w, base); err != nil {
		r.recorder.Eventf(w, nil, corev1.EventTypeWarning, "NotSaved", "Sync", "saving the status: %v", err)
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
