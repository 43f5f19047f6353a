package purpose

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// Where the upgrade is skipped the object is the one that was read, whatever that call returns otherwise.
func ReadOrUpgraded(ctx context.Context, widgets clientset.WidgetInterface, upgrade func(string) *v1.Widget) error {
	w, err := widgets.Get(ctx, "main", metav1.GetOptions{})
	if err != nil {
		return err
	}
	if w.Labels["version"] == "1" {
		w = upgrade(w.Name)
	}
	next := w.DeepCopy()
	next.Spec.Paused = true
	next.Status.Phase = "Paused"
	_, err = widgets.Update(ctx, next, metav1.UpdateOptions{}) // want "wrong-endpoint error: Status.Phase"
	return err
}

// Not judged: no path shows that the object is a live one, and a template's status is only a placeholder.
func OnlyRendered(ctx context.Context, widgets clientset.WidgetInterface, render func(string) *v1.Widget) error {
	next := render("main").DeepCopy()
	next.Spec.Paused = true
	next.Status.Phase = "Paused"
	_, err := widgets.Update(ctx, next, metav1.UpdateOptions{})
	return err
}
