package purpose

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// The status write that follows starts from the reply, which never had the helper's phase.
func PauseThenCount(ctx context.Context, widgets clientset.WidgetInterface) error {
	w, err := widgets.Get(ctx, "main", metav1.GetOptions{})
	if err != nil {
		return err
	}
	if w, err = pause(ctx, widgets, w); err != nil {
		return err
	}
	w.Status.ObservedGeneration = w.Generation
	_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

func pause(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget) (*v1.Widget, error) {
	next := w.DeepCopy()
	next.Spec.Paused = true
	next.Status.Phase = "Paused"
	return widgets.Update(ctx, next, metav1.UpdateOptions{}) // want "wrong-endpoint error: Status.Phase"
}

// Right: the function that takes the copy also saves the phase.
func PauseInTwoSteps(ctx context.Context, widgets clientset.WidgetInterface) error {
	w, err := widgets.Get(ctx, "main", metav1.GetOptions{})
	if err != nil {
		return err
	}
	next := w.DeepCopy()
	next.Spec.Paused = true
	next.Status.Phase = "Paused"
	if w, err = widgets.Update(ctx, next, metav1.UpdateOptions{}); err != nil {
		return err
	}
	w.Status.Phase = "Paused"
	_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}
