package store

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

func Save(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget) (*v1.Widget, error) {
	return widgets.Update(ctx, w, metav1.UpdateOptions{})
}

func SaveStatus(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget) error {
	_, err := widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

func Desired(name string) *v1.Widget {
	return &v1.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}, Spec: v1.WidgetSpec{Size: 3}}
}
