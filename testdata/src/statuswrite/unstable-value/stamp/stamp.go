package stamp

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
)

func Touch(w *v1.Widget) { w.Status.LastSync = pointer(metav1.Now()) }

func pointer[T any](v T) *T { return &v }

// SetCondition keeps the old time unless the status changes.
func SetCondition(w *v1.Widget, next metav1.Condition) {
	for i, old := range w.Status.Conditions {
		if old.Type != next.Type {
			continue
		}
		if old.Status == next.Status {
			next.LastTransitionTime = old.LastTransitionTime
		}
		w.Status.Conditions[i] = next
		return
	}
	w.Status.Conditions = append(w.Status.Conditions, next)
}
