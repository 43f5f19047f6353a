package build

import (
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/fixtures/api/v1"
)

func Deployment(w *v1.Widget) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{
		Namespace:   w.Namespace,
		Name:        w.Name,
		Labels:      map[string]string{"app": w.Name},
		Annotations: map[string]string{"example.com/image": w.Spec.Image},
	}}
}

func CopyAnnotations[T metav1.Object](to, from T) {
	to.SetAnnotations(from.GetAnnotations())
}
