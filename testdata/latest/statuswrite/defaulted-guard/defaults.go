package defaultedguard

import (
	"context"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/intstr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The strategy lacks maxUnavailable.
type partitionOnly struct{ client.Client }

func (r *partitionOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := appsv1.StatefulSetUpdateStrategy{
		Type:          appsv1.RollingUpdateStatefulSetStrategyType,
		RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: new(int32(0))},
	}
	if equality.Semantic.DeepEqual(live.Spec.UpdateStrategy, desired) { // want `defaulted-guard .*MaxUnavailable \(from Kubernetes 1.37\)`
		return ctrl.Result{}, nil
	}
	live.Spec.UpdateStrategy = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

// The strategy is complete.
type fullStrategy struct{ client.Client }

func (r *fullStrategy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := appsv1.StatefulSetUpdateStrategy{
		Type:          appsv1.RollingUpdateStatefulSetStrategyType,
		RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: new(int32(0)), MaxUnavailable: new(intstr.FromInt32(1))},
	}
	if equality.Semantic.DeepEqual(live.Spec.UpdateStrategy, desired) {
		return ctrl.Result{}, nil
	}
	live.Spec.UpdateStrategy = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

// The driver lacks preventPodSchedulingIfMissing.
type partialDriver struct{ client.Client }

func (r *partialDriver) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &storagev1.CSIDriver{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := storagev1.CSIDriverSpec{
		AttachRequired: new(true), PodInfoOnMount: new(false), StorageCapacity: new(false), RequiresRepublish: new(false), SELinuxMount: new(false),
		VolumeLifecycleModes: []storagev1.VolumeLifecycleMode{storagev1.VolumeLifecyclePersistent}, FSGroupPolicy: new(storagev1.FileFSGroupPolicy),
	}
	if equality.Semantic.DeepEqual(live.Spec, desired) { // want `defaulted-guard .*PreventPodSchedulingIfMissing`
		return ctrl.Result{}, nil
	}
	live.Spec = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

// The driver is complete.
type fullDriver struct{ client.Client }

func (r *fullDriver) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &storagev1.CSIDriver{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := storagev1.CSIDriverSpec{
		AttachRequired: new(true), PodInfoOnMount: new(false), StorageCapacity: new(false), RequiresRepublish: new(false), SELinuxMount: new(false),
		VolumeLifecycleModes: []storagev1.VolumeLifecycleMode{storagev1.VolumeLifecyclePersistent}, FSGroupPolicy: new(storagev1.FileFSGroupPolicy),
		PreventPodSchedulingIfMissing: new(false),
	}
	if equality.Semantic.DeepEqual(live.Spec, desired) {
		return ctrl.Result{}, nil
	}
	live.Spec = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

// A Pod's HTTP action lacks its protocol.
type podHook struct{ client.Client }

func (r *podHook) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := []corev1.Container{{
		Name: "app", Image: "app", ImagePullPolicy: corev1.PullAlways, TerminationMessagePath: "/dev/termination-log", TerminationMessagePolicy: corev1.TerminationMessageReadFile,
		Lifecycle: &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/stop", Scheme: corev1.URISchemeHTTP}}},
	}}
	if equality.Semantic.DeepEqual(live.Spec.Containers, desired) { // want `defaulted-guard .*Protocol \(from Kubernetes 1.38\)`
		return ctrl.Result{}, nil
	}
	live.Spec.Containers = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

// The server does not set the protocol in a template.
type templateHook struct{ client.Client }

func (r *templateHook) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := []corev1.Container{{
		Name: "app", Image: "app", ImagePullPolicy: corev1.PullAlways, TerminationMessagePath: "/dev/termination-log", TerminationMessagePolicy: corev1.TerminationMessageReadFile,
		Lifecycle: &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/stop", Scheme: corev1.URISchemeHTTP}}},
	}}
	if equality.Semantic.DeepEqual(live.Spec.Template.Spec.Containers, desired) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template.Spec.Containers = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

// The policy lacks failurePolicy.
type partialPolicy struct{ client.Client }

func (r *partialPolicy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &admissionv1.MutatingAdmissionPolicy{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := admissionv1.MutatingAdmissionPolicySpec{ReinvocationPolicy: admissionv1.NeverReinvocationPolicy}
	if equality.Semantic.DeepEqual(live.Spec, desired) { // want `defaulted-guard .*FailurePolicy`
		return ctrl.Result{}, nil
	}
	live.Spec = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

// The policy is complete.
type fullPolicy struct{ client.Client }

func (r *fullPolicy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &admissionv1.MutatingAdmissionPolicy{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := admissionv1.MutatingAdmissionPolicySpec{ReinvocationPolicy: admissionv1.NeverReinvocationPolicy, FailurePolicy: new(admissionv1.Fail)}
	if equality.Semantic.DeepEqual(live.Spec, desired) {
		return ctrl.Result{}, nil
	}
	live.Spec = desired
	return ctrl.Result{}, r.Update(ctx, live)
}
