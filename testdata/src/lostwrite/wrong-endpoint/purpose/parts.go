package purpose

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// The object is the caller's, but the write is sent only if the conditions have changed.
func ConditionsOnChange(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget, ready metav1.Condition) error {
	before := w.Status.DeepCopy()
	meta.SetStatusCondition(&w.Status.Conditions, ready)
	if reflect.DeepEqual(w.Status.Conditions, before.Conditions) {
		return nil
	}
	_, err := widgets.Update(ctx, w, metav1.UpdateOptions{}) // want "wrong-endpoint error"
	return err
}

// Right: the write is for the spec, and the caller still holds the conditions.
func SpecOnChange(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget, ready metav1.Condition) error {
	before := w.Status.DeepCopy()
	w.Spec.Paused = false
	meta.SetStatusCondition(&w.Status.Conditions, ready)
	if reflect.DeepEqual(w.Status.Conditions, before.Conditions) {
		return nil
	}
	_, err := widgets.Update(ctx, w, metav1.UpdateOptions{})
	return err
}
