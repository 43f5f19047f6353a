package asked

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The annotation asks the platform for an entry that the desired data lacks.
func Bundle(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"service.beta.openshift.io/inject-cabundle": "true"}},
		Data:       map[string]string{"image": w.Spec.Image},
	}
	if equality.Semantic.DeepEqual(live.Data, desired.Data) { // want "defaulted-guard warning: .*CA injector"
		return nil
	}
	live.Annotations, live.Data = desired.Annotations, desired.Data
	return c.Update(ctx, live)
}

// Right: nothing asks for one.
func Plain(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"example.com/managed": "true"}},
		Data:       map[string]string{"image": w.Spec.Image},
	}
	if equality.Semantic.DeepEqual(live.Data, desired.Data) {
		return nil
	}
	live.Annotations, live.Data = desired.Annotations, desired.Data
	return c.Update(ctx, live)
}
