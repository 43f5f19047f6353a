package transit

import (
	"context"
	"reflect"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// An empty list is read back as nil.
func Empty(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	members := []string{}
	for _, target := range w.Spec.Targets {
		members = append(members, target)
	}
	if reflect.DeepEqual(live.Status.Members, members) { // want "broken-guard warning: .*empty Status.Members"
		return nil
	}
	live.Status.Members = members
	return c.Status().Update(ctx, live)
}

// So is an empty map inside the status.
func Inside(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	before := live.DeepCopy()
	live.Status.Settings = map[string]string{}
	for _, target := range w.Spec.Targets {
		live.Status.Settings[target] = "up"
	}
	if cmp.Equal(before.Status, live.Status) { // want "broken-guard warning: .*empty Status.Settings"
		return nil
	}
	return c.Status().Update(ctx, live)
}

// Right: the list starts as nil.
func Nil(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	var members []string
	for _, target := range w.Spec.Targets {
		members = append(members, target)
	}
	if reflect.DeepEqual(live.Status.Members, members) {
		return nil
	}
	live.Status.Members = members
	return c.Status().Update(ctx, live)
}

// Right: it is never empty.
func Filled(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	members := []string{}
	for _, target := range w.Spec.Targets {
		members = append(members, target)
	}
	members = append(members, w.Name)
	if reflect.DeepEqual(live.Status.Members, members) {
		return nil
	}
	live.Status.Members = members
	return c.Status().Update(ctx, live)
}

// Right: the comparison takes empty for nil.
func Semantic(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	members := []string{}
	for _, target := range w.Spec.Targets {
		members = append(members, target)
	}
	if equality.Semantic.DeepEqual(live.Status.Members, members) {
		return nil
	}
	live.Status.Members = members
	return c.Status().Update(ctx, live)
}

// Right: so does this one.
func Equated(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	members := []string{}
	for _, target := range w.Spec.Targets {
		members = append(members, target)
	}
	if cmp.Equal(live.Status.Members, members, cmpopts.EquateEmpty()) {
		return nil
	}
	live.Status.Members = members
	return c.Status().Update(ctx, live)
}

// Right: an empty list is handled apart.
func Apart(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	members := []string{}
	for _, target := range w.Spec.Targets {
		members = append(members, target)
	}
	if len(members) == 0 && len(live.Status.Members) == 0 || reflect.DeepEqual(live.Status.Members, members) {
		return nil
	}
	live.Status.Members = members
	return c.Status().Update(ctx, live)
}

// A computed quantity lacks the text that a decoded one keeps.
func Computed(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ResourceQuota{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := corev1.ResourceList{corev1.ResourceCPU: *resource.NewMilliQuantity(int64(w.Spec.Size), resource.DecimalSI)}
	if reflect.DeepEqual(live.Spec.Hard, desired) { // want "broken-guard warning: .*computed quantity"
		return nil
	}
	live.Spec.Hard = desired
	return c.Update(ctx, live)
}

// The server writes this one as 500m.
func Fraction(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ResourceQuota{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("0.5")}
	if reflect.DeepEqual(live.Spec.Hard, desired) { // want "broken-guard warning: .*quantity 0.5"
		return nil
	}
	live.Spec.Hard = desired
	return c.Update(ctx, live)
}

// Right: it is written as the server writes it.
func Canonical(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ResourceQuota{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("500m")}
	if reflect.DeepEqual(live.Spec.Hard, desired) {
		return nil
	}
	live.Spec.Hard = desired
	return c.Update(ctx, live)
}

// Right: quantities are compared by value.
func ByValue(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.ResourceQuota{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("0.5")}
	if equality.Semantic.DeepEqual(live.Spec.Hard, desired) {
		return nil
	}
	live.Spec.Hard = desired
	return c.Update(ctx, live)
}

// A parsed time is in UTC, and a decoded one in the local zone.
func Zone(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	at, _ := time.Parse(time.RFC3339, w.Spec.Image)
	stamp := metav1.NewTime(at)
	if reflect.DeepEqual(live.Status.LastSync, &stamp) { // want "broken-guard warning: .*local zone"
		return nil
	}
	live.Status.LastSync = &stamp
	return c.Status().Update(ctx, live)
}

// Right: the time is set only on a transition.
func Transition(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	before := live.DeepCopy()
	if !live.Status.Ready {
		live.Status.Ready, live.Status.LastSync = true, &metav1.Time{Time: time.Now().UTC()}
	}
	if reflect.DeepEqual(before.Status, live.Status) {
		return nil
	}
	return c.Status().Update(ctx, live)
}

// Right: the instants are compared.
func Instant(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	at, _ := time.Parse(time.RFC3339, w.Spec.Image)
	stamp := metav1.NewTime(at)
	if live.Status.LastSync.Equal(&stamp) {
		return nil
	}
	live.Status.LastSync = &stamp
	return c.Status().Update(ctx, live)
}
