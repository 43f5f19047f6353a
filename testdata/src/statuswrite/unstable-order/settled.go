package unstableorder

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Each entry is updated where it is, and appended only once.
type updateOrAppend struct{ client.Client }

func (r *updateOrAppend) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	for name, reason := range w.Spec.Settings {
		i := slices.IndexFunc(w.Status.Conditions, func(c metav1.Condition) bool { return c.Type == name })
		if i >= 0 {
			w.Status.Conditions[i].Reason = reason
		} else {
			w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{Type: name, Reason: reason})
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// A map of one entry has one order.
type oneEntry struct{ client.Client }

func (r *oneEntry) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Members = pairsOf(map[string]string{"image": w.Spec.Image})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// A map of two has not.
type twoEntries struct{ client.Client }

func (r *twoEntries) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Members = pairsOf(map[string]string{"image": w.Spec.Image, "name": w.Name})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func pairsOf(m map[string]string) (pairs []string) {
	for key, value := range m {
		pairs = append(pairs, key+"="+value) // want "unstable-order warning"
	}
	return pairs
}

// The map holds only what is left to add, which in steady state is nothing.
type leftToAdd struct{ client.Client }

func (r *leftToAdd) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	missing := map[string]bool{}
	for _, name := range w.Spec.Targets {
		missing[name] = true
	}
	for _, name := range w.Status.Members {
		delete(missing, name)
	}
	for name := range missing {
		w.Status.Members = append(w.Status.Members, name)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The write changes the field that its early return tests, so it is sent once.
type writtenOnce struct{ client.Client }

func (r *writtenOnce) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	w.Spec.Paused = true
	w.Spec.Targets = pairsOf(w.Spec.Settings)
	return ctrl.Result{}, r.Update(ctx, w)
}
