package brokenguard

import (
	"context"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The change that both sides hold was saved before the snapshot.
func savedBeforeSnapshot(ctx context.Context, c client.Client, w *v1.Widget) error {
	w.Status.Phase = "Starting"
	if err := c.Status().Update(ctx, w); err != nil {
		return err
	}
	before := w.DeepCopy()
	if equality.Semantic.DeepEqual(before.Status, w.Status) {
		return nil
	}
	return c.Status().Update(ctx, w)
}

// A comparison with an alias decides only what is written, not whether.
func aliasDecidesContents(ctx context.Context, c client.Client, w *v1.Widget) error {
	snapshot, before := w.DeepCopy(), w
	w.Status.Ready = true
	if !equality.Semantic.DeepEqual(before.Status, w.Status) {
		w.Status.Message = "changed"
	}
	if equality.Semantic.DeepEqual(snapshot.Status, w.Status) {
		return nil
	}
	return c.Status().Update(ctx, w)
}

// Once one round has made a change, || skips the rest.
func shortCircuitInLoop(ctx context.Context, c client.Client, w *v1.Widget) error {
	changed := false
	for _, name := range w.Spec.Targets {
		changed = changed || addMemberOnce(w, name) // want "broken-guard error"
	}
	if !changed {
		return nil
	}
	return c.Status().Update(ctx, w)
}

// With the call first, every round runs.
func callFirstInLoop(ctx context.Context, c client.Client, w *v1.Widget) error {
	changed := false
	for _, name := range w.Spec.Targets {
		changed = addMemberOnce(w, name) || changed
	}
	if !changed {
		return nil
	}
	return c.Status().Update(ctx, w)
}

func addMemberOnce(w *v1.Widget, name string) bool {
	if slices.Contains(w.Status.Members, name) {
		return false
	}
	w.Status.Members = append(w.Status.Members, name)
	return true
}

// A helper changes a slice in place, and its result is compared with the original.
func sliceAlias(ctx context.Context, c client.Client, w *v1.Widget) error {
	conditions := withReady(w.Status.Conditions)
	if reflect.DeepEqual(conditions, w.Status.Conditions) { // want "broken-guard error"
		return nil
	}
	w.Status.Conditions = conditions
	return c.Status().Update(ctx, w)
}

// The helper is given a clone.
func sliceClone(ctx context.Context, c client.Client, w *v1.Widget) error {
	conditions := withReady(slices.Clone(w.Status.Conditions))
	if reflect.DeepEqual(conditions, w.Status.Conditions) {
		return nil
	}
	w.Status.Conditions = conditions
	return c.Status().Update(ctx, w)
}

func withReady(conditions []metav1.Condition) []metav1.Condition {
	for i := range conditions {
		if conditions[i].Type == "Ready" {
			conditions[i].Status = metav1.ConditionTrue
			return conditions
		}
	}
	return append(conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue})
}
