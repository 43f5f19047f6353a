package marked

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Pool is a custom resource whose schema has a default.
type Pool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec PoolSpec `json:"spec"`
}

type PoolSpec struct {
	Size int32 `json:"size,omitempty"`
	// +kubebuilder:default=RoundRobin
	Policy string `json:"policy,omitempty"`
	// +kubebuilder:default=false
	Paused bool `json:"paused,omitempty"`
}

func (p *Pool) DeepCopyObject() runtime.Object {
	out := *p
	p.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// The server fills in the policy.
func Unset(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &Pool{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := PoolSpec{Size: w.Spec.Size}
	if equality.Semantic.DeepEqual(live.Spec, desired) { // want "defaulted-guard warning: .*Spec.Policy"
		return nil
	}
	live.Spec = desired
	return c.Update(ctx, live)
}

// Right: the policy is given, and the other default is what Go reads anyway.
func Set(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &Pool{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := PoolSpec{Size: w.Spec.Size, Policy: "Random"}
	if equality.Semantic.DeepEqual(live.Spec, desired) {
		return nil
	}
	live.Spec = desired
	return c.Update(ctx, live)
}
