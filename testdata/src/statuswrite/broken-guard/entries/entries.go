package entries

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A label of someone else is a difference that the write leaves.
func Added(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": w.Name}}, Data: w.Spec.Settings}
	if reflect.DeepEqual(live.Labels, desired.Labels) { // want "broken-guard warning: .*only adds"
		return nil
	}
	for key, value := range desired.Labels {
		live.Labels[key] = value
	}
	return c.Update(ctx, live)
}

// Right: the write leaves just what was compared.
func Assigned(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": w.Name}}, Data: w.Spec.Settings}
	if reflect.DeepEqual(live.Labels, desired.Labels) {
		return nil
	}
	live.Labels = desired.Labels
	return c.Update(ctx, live)
}

// The hash is compared and never recorded.
func Unstamped(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	text, _ := json.Marshal(w.Spec)
	hash := fmt.Sprintf("%x", sha256.Sum256(text))
	if live.Annotations["hash"] == hash { // want "broken-guard warning"
		return nil
	}
	live.Data = map[string]string{"image": w.Spec.Image}
	return c.Update(ctx, live)
}

// Right: it is recorded.
func Stamped(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	text, _ := json.Marshal(w.Spec)
	hash := fmt.Sprintf("%x", sha256.Sum256(text))
	if live.Annotations["hash"] == hash {
		return nil
	}
	live.Data = map[string]string{"image": w.Spec.Image}
	metav1.SetMetaDataAnnotation(&live.ObjectMeta, "hash", hash)
	return c.Update(ctx, live)
}

// A user may write 0.5, which comes back as 500m.
func Spelled(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ResourceQuota{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	limits := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(w.Spec.Image)}
	if reflect.DeepEqual(live.Spec.Hard, limits) { // want "broken-guard warning: .*0.5"
		return nil
	}
	live.Spec.Hard = limits
	return c.Update(ctx, live)
}

// Right: quantities are compared by their value.
func Valued(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ResourceQuota{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	limits := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(w.Spec.Image)}
	if equality.Semantic.DeepEqual(live.Spec.Hard, limits) {
		return nil
	}
	live.Spec.Hard = limits
	return c.Update(ctx, live)
}
