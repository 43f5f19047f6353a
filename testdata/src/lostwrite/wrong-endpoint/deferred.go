package wrongendpoint

import (
	"context"
	"errors"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/clientset"
)

// A finalizer is sent only by a deferred status write, whose guard looks for it.
func finalizerByStatus(ctx context.Context, widgets clientset.WidgetInterface, name string) (err error) {
	before, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w := before.DeepCopy()
	defer func() {
		if !reflect.DeepEqual(before.Status, w.Status) || !reflect.DeepEqual(before.Finalizers, w.Finalizers) {
			_, saveErr := widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "wrong-endpoint error"
			err = errors.Join(err, saveErr)
		}
	}()
	if !slices.Contains(w.Finalizers, "example.com/cleanup") {
		w.Finalizers = append(w.Finalizers, "example.com/cleanup")
		return nil
	}
	w.Status.Ready = true
	return nil
}
