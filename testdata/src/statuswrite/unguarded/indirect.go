package unguarded

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A write after a guarded one takes nothing from its guard.
type guardedThenNot struct{ client.Client }

func (r *guardedThenNot) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.Status.Size != w.Spec.Size {
		w.Status.Size = w.Spec.Size
		if err := r.Status().Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	w.Spec.Paused = false
	return ctrl.Result{}, r.Update(ctx, w) // want "unguarded warning"
}

// The same, where the guarded write returns.
type returnsThenNot struct{ client.Client }

func (r *returnsThenNot) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if !equality.Semantic.DeepEqual(w.Status.Members, w.Spec.Targets) {
		w.Status.Members = w.Spec.Targets
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	w.Spec.Paused = false
	return ctrl.Result{}, r.Update(ctx, w) // want "unguarded warning"
}

// The items are filtered in nested loops.
type nestedFilter struct{ client.Client }

func (r *nestedFilter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var all v1.WidgetList
	if err := r.List(ctx, &all); err != nil {
		return ctrl.Result{}, err
	}
	var outdated []*v1.Widget
	for _, name := range w.Spec.Targets {
		for i := range all.Items {
			if item := &all.Items[i]; item.Name == name && item.Spec.Image != w.Spec.Image {
				outdated = append(outdated, item)
			}
		}
	}
	for _, item := range outdated {
		item.Spec.Image = w.Spec.Image
		if err := r.Update(ctx, item); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// A search returns at a match, so the write is for a missing entry.
type searchFirst struct{ client.Client }

func (r *searchFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	for _, member := range w.Status.Members {
		if member == w.Spec.Image {
			return ctrl.Result{}, nil
		}
	}
	w.Status.Members = append(w.Status.Members, w.Spec.Image)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// A second write always comes with a guarded one.
type companionWrite struct{ client.Client }

func (r *companionWrite) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.Spec.Image != "" {
		return ctrl.Result{}, nil
	}
	w.Spec.Image = "standard"
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	latest := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, latest); err != nil {
		return ctrl.Result{}, err
	}
	latest.Spec.Size = 1
	return ctrl.Result{}, r.Update(ctx, latest)
}

// Two hashes are compared.
type twoDigests struct{ client.Client }

func (r *twoDigests) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	live := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	if digestOf(live.Data) == digestOf(w.Spec.Settings) {
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Outdated"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func digestOf(data map[string]string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, data)))
}

// The branch is on another object's spec, which the pass goes on to change.
type otherTransition struct{ client.Client }

func (r *otherTransition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, err
	}
	if !d.Spec.Paused {
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Resuming"
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	d.Spec.Paused = false
	return ctrl.Result{}, r.Update(ctx, d)
}

// An early return with a write of its own does not guard the write after it.
type afterInitialising struct{ client.Client }

func (r *afterInitialising) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.Status.Phase == "" {
		w.Status.Phase = "New"
		if err := r.Status().Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	if err := r.Get(ctx, req.NamespacedName, &appsv1.Deployment{}); err != nil {
		return ctrl.Result{}, err
	}
	if w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	w.Status.Size = w.Spec.Size
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}

// Right: the check is passed over only when the object is missing, and then it is created instead.
type createsOrChecks struct{ client.Client }

func (r *createsOrChecks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w, missing := &v1.Widget{}, false
	if err := r.Get(ctx, req.NamespacedName, w); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	} else if err != nil {
		missing = true
	}
	if !missing && w.Status.Size == w.Spec.Size {
		return ctrl.Result{}, nil
	}
	w.Status.Size = w.Spec.Size
	if missing {
		return ctrl.Result{}, r.Create(ctx, w)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
