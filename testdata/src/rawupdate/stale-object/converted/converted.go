package converted

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"

	v1 "example.com/fixtures/api/v1"
)

// Right: the content brings the Widget's resourceVersion along.
func Save(ctx context.Context, widgets dynamic.ResourceInterface, w *v1.Widget) error {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(w)
	if err != nil {
		return err
	}
	var object unstructured.Unstructured
	object.SetUnstructuredContent(content)
	_, err = widgets.UpdateStatus(ctx, &object, metav1.UpdateOptions{})
	return err
}
