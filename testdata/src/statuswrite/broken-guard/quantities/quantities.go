package quantities

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Workload struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		Resources corev1.ResourceRequirements `json:"resources"`
	} `json:"spec"`
}

func (w *Workload) DeepCopyObject() runtime.Object {
	out := *w
	w.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	w.Spec.Resources.DeepCopyInto(&out.Spec.Resources)
	return &out
}

// A request of 0.5 comes back from the Deployment as 500m.
func Raw(ctx context.Context, c client.Client, w *Workload) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if reflect.DeepEqual(live.Spec.Template.Spec.Containers[0].Resources, w.Spec.Resources) { // want "broken-guard warning: .*0.5"
		return nil
	}
	live.Spec.Template.Spec.Containers[0].Resources = w.Spec.Resources
	return c.Update(ctx, live)
}

// A copy keeps the spelling.
func Copied(ctx context.Context, c client.Client, w *Workload) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if reflect.DeepEqual(live.Spec.Template.Spec.Containers[0].Resources, *w.Spec.Resources.DeepCopy()) { // want "broken-guard warning: .*0.5"
		return nil
	}
	live.Spec.Template.Spec.Containers[0].Resources = w.Spec.Resources
	return c.Update(ctx, live)
}

// Right: quantities are compared by their value.
func Semantic(ctx context.Context, c client.Client, w *Workload) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	if equality.Semantic.DeepEqual(live.Spec.Template.Spec.Containers[0].Resources, w.Spec.Resources) {
		return nil
	}
	live.Spec.Template.Spec.Containers[0].Resources = w.Spec.Resources
	return c.Update(ctx, live)
}
