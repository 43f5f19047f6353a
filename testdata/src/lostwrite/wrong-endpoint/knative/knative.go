package knative

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"knative.dev/pkg/apis"
	duckv1 "knative.dev/pkg/apis/duck/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Run struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status RunStatus
}

func (r *Run) DeepCopyObject() runtime.Object {
	return &Run{r.TypeMeta, *r.ObjectMeta.DeepCopy(), RunStatus{*r.Status.Status.DeepCopy()}}
}

type RunStatus struct{ duckv1.Status }

var conditions = apis.NewBatchConditionSet()

func (s *RunStatus) MarkFailed() {
	conditions.Manage(s).MarkFalse(apis.ConditionSucceeded, "Failed", "gave up")
}

// Knative's manager changes the conditions of the status that it is given.
func ToMain(ctx context.Context, c client.Client, key client.ObjectKey) error {
	run := &Run{}
	if err := c.Get(ctx, key, run); err != nil {
		return err
	}
	run.Status.MarkFailed()
	return c.Update(ctx, run) // want "wrong-endpoint error: Status.*Conditions"
}

// Right: the change goes where it is stored.
func ToStatus(ctx context.Context, c client.Client, key client.ObjectKey) error {
	run := &Run{}
	if err := c.Get(ctx, key, run); err != nil {
		return err
	}
	run.Status.MarkFailed()
	return c.Status().Update(ctx, run)
}

// Right: the manager is only asked.
func OnlyAsked(ctx context.Context, c client.Client, key client.ObjectKey) error {
	run := &Run{}
	if err := c.Get(ctx, key, run); err != nil || !conditions.Manage(&run.Status).IsHappy() {
		return err
	}
	run.Finalizers = nil
	return c.Update(ctx, run)
}
