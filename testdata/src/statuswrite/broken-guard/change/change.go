package change

import (
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
)

func First[T any](list []T, value T) {
	if len(list) > 0 {
		list[0] = value
	}
}

func Same[T any](a, b T) bool { return equality.Semantic.DeepEqual(a, b) }

func Size(w *v1.Widget) bool {
	if w.Status.Size == w.Spec.Size {
		return false
	}
	w.Status.Size = w.Spec.Size
	return true
}

func Ready(w *v1.Widget) bool {
	return meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
}
