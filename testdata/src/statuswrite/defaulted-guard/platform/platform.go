package platform

import (
	"context"
	"maps"
	"reflect"

	"github.com/cisco-open/k8s-objectmatcher/patch"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/defaulted-guard/build"
)

// Whole objects are compared.
func Whole(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.ConfigMap{Data: w.Spec.Settings}
	if equality.Semantic.DeepEqual(live, desired) { // want "defaulted-guard warning: .*only the server sets"
		return nil
	}
	live.Data = desired.Data
	return c.Update(ctx, live)
}

// So is the metadata of a custom resource.
func Meta(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Gizmo{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := metav1.ObjectMeta{Name: w.Name, Labels: w.Spec.Settings}
	if equality.Semantic.DeepEqual(live.ObjectMeta, desired) { // want "defaulted-guard warning: .*only the server sets"
		return nil
	}
	live.Labels = desired.Labels
	return c.Update(ctx, live)
}

// Right: the desired object starts as a copy.
func WholeCopy(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := live.DeepCopy()
	desired.Data = w.Spec.Settings
	if equality.Semantic.DeepEqual(live, desired) {
		return nil
	}
	return c.Update(ctx, desired)
}

// A Deployment's annotations have its revision.
func Annotations(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := map[string]string{"owner": w.Name}
	if maps.Equal(live.Annotations, desired) { // want "defaulted-guard warning: .*revision"
		return nil
	}
	maps.Copy(live.Annotations, desired)
	return c.Update(ctx, live)
}

// They do when they come from the spec too.
func FromSpec(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := build.Deployment(w)
	desired.Annotations = w.Spec.Settings
	if reflect.DeepEqual(live.GetAnnotations(), desired.GetAnnotations()) { // want "defaulted-guard warning: .*revision"
		return nil
	}
	live.Annotations = desired.Annotations
	return c.Update(ctx, live)
}

// Right: they are merged into the live ones.
func Merged(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := map[string]string{}
	for key, value := range live.Annotations {
		desired[key] = value
	}
	desired["owner"] = w.Name
	if maps.Equal(live.Annotations, desired) {
		return nil
	}
	live.Annotations = desired
	return c.Update(ctx, live)
}

// Right: likewise, from a clone.
func Cloned(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := maps.Clone(live.Annotations)
	desired["owner"] = w.Name
	if maps.Equal(live.Annotations, desired) {
		return nil
	}
	live.Annotations = desired
	return c.Update(ctx, live)
}

// Right: only one entry is compared.
func Entry(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := map[string]string{"owner": w.Name}
	if live.Annotations["owner"] == desired["owner"] {
		return nil
	}
	maps.Copy(live.Annotations, desired)
	return c.Update(ctx, live)
}

// Right: nothing adds to those of a ConfigMap.
func Plain(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := map[string]string{"owner": w.Name}
	if maps.Equal(live.Annotations, desired) {
		return nil
	}
	live.Annotations = desired
	return c.Update(ctx, live)
}

// A webhook's bundle is injected.
func Bundle(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &admissionv1.ValidatingWebhookConfiguration{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Name: w.Name, Port: ptr.To[int32](443)}}
	if equality.Semantic.DeepEqual(live.Webhooks[0].ClientConfig, desired) { // want "defaulted-guard warning: .*CABundle"
		return nil
	}
	live.Webhooks[0].ClientConfig = desired
	return c.Update(ctx, live)
}

// Right: it is carried over.
func KeptBundle(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &admissionv1.ValidatingWebhookConfiguration{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Name: w.Name, Port: ptr.To[int32](443)}}
	desired.CABundle = live.Webhooks[0].ClientConfig.CABundle
	if equality.Semantic.DeepEqual(live.Webhooks[0].ClientConfig, desired) {
		return nil
	}
	live.Webhooks[0].ClientConfig = desired
	return c.Update(ctx, live)
}

// A typed read has no apiVersion and kind, so the patch always adds them.
func Typed(ctx context.Context, api corev1client.ConfigMapInterface, w *v1.Widget) error {
	live, err := api.Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	desired := &corev1.ConfigMap{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}, Data: w.Spec.Settings}
	result, err := patch.DefaultPatchMaker.Calculate(live, desired, patch.IgnoreStatusFields()) // want "defaulted-guard warning: .*apiVersion"
	if err != nil || result.IsEmpty() {
		return err
	}
	_, err = api.Update(ctx, desired, metav1.UpdateOptions{})
	return err
}

// Right: neither side has them.
func Untyped(ctx context.Context, api corev1client.ConfigMapInterface, w *v1.Widget) error {
	live, err := api.Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	desired := &corev1.ConfigMap{Data: w.Spec.Settings}
	result, err := patch.DefaultPatchMaker.Calculate(live, desired)
	if err != nil || result.IsEmpty() {
		return err
	}
	_, err = api.Update(ctx, desired, metav1.UpdateOptions{})
	return err
}

// Right: an option may leave them out.
func Ignored(ctx context.Context, api corev1client.ConfigMapInterface, w *v1.Widget) error {
	live, err := api.Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	desired := &corev1.ConfigMap{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}, Data: w.Spec.Settings}
	result, err := patch.DefaultPatchMaker.Calculate(live, desired, patch.IgnoreField("kind"), patch.IgnoreField("apiVersion"))
	if err != nil || result.IsEmpty() {
		return err
	}
	_, err = api.Update(ctx, desired, metav1.UpdateOptions{})
	return err
}
