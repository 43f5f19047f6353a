package types

import (
	"context"
	"reflect"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// An object is compared with a status.
func Status(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	before := live.Status.DeepCopy()
	live.Status.Ready = true
	if equality.Semantic.DeepEqual(live, before) { // want "broken-guard error: .*two types"
		return nil
	}
	return c.Status().Update(ctx, live)
}

// The address of a map is compared with a map.
func Map(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if reflect.DeepEqual(&live.Data, w.Spec.Settings) { // want "broken-guard error: .*a pointer with a value"
		return nil
	}
	live.Data = w.Spec.Settings
	return c.Update(ctx, live)
}

// A named map is compared with a plain one.
func Named(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := labels.Set{"app": w.Name}
	if reflect.DeepEqual(live.Labels, desired) { // want "broken-guard error: .*two types"
		return nil
	}
	live.Labels = desired
	return c.Update(ctx, live)
}

// A number is compared with a pointer to one.
func Number(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if reflect.DeepEqual(live.Spec.Replicas, w.Spec.Size) { // want "broken-guard error: .*a pointer with a value"
		return nil
	}
	live.Spec.Replicas = &w.Spec.Size
	return c.Update(ctx, live)
}

// Right: both are pointers.
func Pointers(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if reflect.DeepEqual(live.Spec.Replicas, &w.Spec.Size) {
		return nil
	}
	live.Spec.Replicas = &w.Spec.Size
	return c.Update(ctx, live)
}

// The difference leads to a Delete.
func Deleted(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Pod{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: w.Spec.Settings}}
	if reflect.DeepEqual(&live.Labels, desired.Labels) { // want "broken-guard error: .*restart its workload"
		return nil
	}
	if err := c.Delete(ctx, live); err != nil {
		return err
	}
	return c.Create(ctx, desired)
}

// Right: the pointers differ, but so do the times, since one has just been moved on.
func Advanced(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	before := live.DeepCopy()
	live.Status.LastSync = &metav1.Time{Time: live.Status.LastSync.Add(time.Hour)}
	if before.Status.LastSync == live.Status.LastSync {
		return nil
	}
	return c.Status().Update(ctx, live)
}
