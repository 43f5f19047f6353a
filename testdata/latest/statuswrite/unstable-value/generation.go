package unstablevalue

import (
	"context"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

// A change to an autoscaler's spec raises its generation.
type clockInSpec struct{ client.Client }

func (r *clockInSpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	autoscaler := &autoscalingv2.HorizontalPodAutoscaler{}
	if err := r.Get(ctx, req.NamespacedName, autoscaler); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(autoscaler.DeepCopy())
	autoscaler.Spec.ScaleTargetRef.Name = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Patch(ctx, autoscaler, base)
}

func (r *clockInSpec) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&autoscalingv2.HorizontalPodAutoscaler{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// A change to its annotations does not.
type clockInAnnotation struct{ client.Client }

func (r *clockInAnnotation) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	autoscaler := &autoscalingv2.HorizontalPodAutoscaler{}
	if err := r.Get(ctx, req.NamespacedName, autoscaler); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(autoscaler.DeepCopy())
	autoscaler.Annotations["seen"] = time.Now().String()
	return ctrl.Result{}, r.Patch(ctx, autoscaler, base)
}

func (r *clockInAnnotation) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&autoscalingv2.HorizontalPodAutoscaler{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}
