package lasting

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The labels are compared, and never set.
func Labels(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": w.Name}}, Data: w.Spec.Settings}
	if maps.Equal(live.Data, desired.Data) && maps.Equal(live.Labels, desired.Labels) { // want "broken-guard warning: .*Labels, which the write leaves"
		return nil
	}
	live.Data = desired.Data
	return c.Update(ctx, live)
}

// Right: both are set.
func Both(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": w.Name}}, Data: w.Spec.Settings}
	if maps.Equal(live.Data, desired.Data) && maps.Equal(live.Labels, desired.Labels) {
		return nil
	}
	live.Data, live.Labels = desired.Data, desired.Labels
	return c.Update(ctx, live)
}

// Right: other labels keep the write from being sent.
func Foreign(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": w.Name}}, Data: w.Spec.Settings}
	if maps.Equal(live.Data, desired.Data) || !maps.Equal(live.Labels, desired.Labels) {
		return nil
	}
	live.Data = desired.Data
	return c.Update(ctx, live)
}

// The difference goes through a flag.
func Flag(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": w.Name}}, Data: w.Spec.Settings}
	changed := false
	if !maps.Equal(live.Labels, desired.Labels) { // want "broken-guard warning: .*Labels"
		changed = true
	}
	if !maps.Equal(live.Data, desired.Data) {
		live.Data, changed = desired.Data, true
	}
	if !changed {
		return nil
	}
	return c.Update(ctx, live)
}

// The whole spec is compared, and a part of it is copied.
func Part(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: w.Spec.Replicas, Paused: w.Spec.Paused}}
	if equality.Semantic.DeepDerivative(desired.Spec, live.Spec) { // want "broken-guard warning: .*Spec.Paused"
		return nil
	}
	live.Spec.Replicas = desired.Spec.Replicas
	return c.Update(ctx, live)
}

// A field that cannot change gets its live value after the check.
func Undone(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.StatefulSet{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := live.DeepCopy()
	desired.Spec.Replicas, desired.Spec.ServiceName = w.Spec.Replicas, w.Spec.Image
	if equality.Semantic.DeepEqual(desired.Spec, live.Spec) { // want "broken-guard warning: .*ServiceName, which then gets"
		return nil
	}
	desired.Spec.ServiceName = live.Spec.ServiceName
	return c.Update(ctx, desired)
}

// It is put aside, and put back.
func PutBack(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.StatefulSet{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := live.DeepCopy()
	desired.Spec.Replicas, desired.Spec.ServiceName = w.Spec.Replicas, w.Spec.Image
	if equality.Semantic.DeepEqual(desired.Spec, live.Spec) { // want "broken-guard warning: .*ServiceName, which then gets"
		return nil
	}
	name := live.Spec.ServiceName
	live.Spec = desired.Spec
	live.Spec.ServiceName = name
	return c.Update(ctx, live)
}

// Right: it gets that value before the check.
func Before(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.StatefulSet{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := live.DeepCopy()
	desired.Spec.Replicas, desired.Spec.ServiceName = w.Spec.Replicas, w.Spec.Image
	desired.Spec.ServiceName = live.Spec.ServiceName
	if equality.Semantic.DeepEqual(desired.Spec, live.Spec) {
		return nil
	}
	return c.Update(ctx, desired)
}

// Right: the desired value never changes.
func Constant(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.StatefulSet{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := live.DeepCopy()
	desired.Spec.Replicas, desired.Spec.ServiceName = w.Spec.Replicas, w.Name
	if equality.Semantic.DeepEqual(desired.Spec, live.Spec) {
		return nil
	}
	desired.Spec.ServiceName = live.Spec.ServiceName
	return c.Update(ctx, desired)
}

// The spec is tested, and the status is set.
func OtherHalf(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if size := w.Spec.Size + 1; live.Spec.Size != size { // want "broken-guard error: .*then sets Status.Size"
		live.Status.Size = size
		return c.Status().Update(ctx, live)
	}
	return nil
}

// The hash covers the annotation that it is kept in.
func OwnHash(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	hash := digest(live)
	if live.Annotations["hash"] == hash { // want "broken-guard error: .*the write itself changes"
		return nil
	}
	live.Annotations["hash"] = hash
	return c.Update(ctx, live)
}

// Right: it covers only the data.
func DataHash(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	hash := digest(live.Data)
	if live.Annotations["hash"] == hash {
		return nil
	}
	live.Annotations["hash"] = hash
	return c.Update(ctx, live)
}

// The status records the object's own version.
func OwnVersion(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if live.Status.Hash == live.ResourceVersion { // want "broken-guard error: .*ResourceVersion"
		return nil
	}
	live.Status.Hash = live.ResourceVersion
	return c.Status().Update(ctx, live)
}

// Right: it records another object's.
func OtherVersion(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if live.Status.Hash == w.ResourceVersion {
		return nil
	}
	live.Status.Hash = w.ResourceVersion
	return c.Status().Update(ctx, live)
}

func digest(v any) string {
	data, _ := json.Marshal(v)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}
