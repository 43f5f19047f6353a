package status

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// SyncStatus is a bare status Update that flattens its error.
func SyncStatus(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget) error {
	if _, err := widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}); err != nil { // want "plain warning"
		return fmt.Errorf("status of %s: %v", w.Name, err)
	}
	return nil
}

func Report(w *v1.Widget, part string) {
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: part + "Available", Status: metav1.ConditionTrue, Reason: "Synced"})
}
