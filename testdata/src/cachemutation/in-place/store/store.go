package store

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

func Shared(widgets clientset.WidgetNamespaceLister) (*v1.Widget, error) {
	return widgets.Get("main")
}

func Private(widgets clientset.WidgetNamespaceLister) (*v1.Widget, error) {
	w, err := Shared(widgets)
	return w.DeepCopy(), err
}

func Label[T metav1.Object](obj T) { obj.SetLabels(map[string]string{"tier": "web"}) }
