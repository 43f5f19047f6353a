package parts

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A Secret volume lacks its mode.
func Volume(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &appsv1.DaemonSet{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := []corev1.Volume{{Name: "keys", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "keys"}}}}
	if reflect.DeepEqual(desired, live.Spec.Template.Spec.Volumes) { // want "defaulted-guard warning: .*DefaultMode"
		return nil
	}
	live.Spec.Template.Spec.Volumes = desired
	return c.Update(ctx, live)
}

// Right: the mode is set.
func VolumeWithMode(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &appsv1.DaemonSet{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := []corev1.Volume{{Name: "keys", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "keys", DefaultMode: ptr.To[int32](0o400)}}}}
	if reflect.DeepEqual(desired, live.Spec.Template.Spec.Volumes) {
		return nil
	}
	live.Spec.Template.Spec.Volumes = desired
	return c.Update(ctx, live)
}

// Right: an empty folder has no default, and the sources that have one are absent.
func Folder(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &appsv1.DaemonSet{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := []corev1.Volume{{Name: "keys", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}}
	if reflect.DeepEqual(desired, live.Spec.Template.Spec.Volumes) {
		return nil
	}
	live.Spec.Template.Spec.Volumes = desired
	return c.Update(ctx, live)
}

// Right: the mode is a pointer, which DeepDerivative skips.
func VolumeSubset(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &appsv1.DaemonSet{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := []corev1.Volume{{Name: "keys", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "keys"}}}}
	if equality.Semantic.DeepDerivative(desired, live.Spec.Template.Spec.Volumes) {
		return nil
	}
	live.Spec.Template.Spec.Volumes = desired
	return c.Update(ctx, live)
}

// A role's reference lacks its group.
func Role(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &rbacv1.RoleBinding{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := rbacv1.RoleRef{Kind: "Role", Name: "reader"}
	if reflect.DeepEqual(desired, live.RoleRef) { // want "defaulted-guard warning: .*APIGroup"
		return nil
	}
	live.RoleRef = desired
	return c.Update(ctx, live)
}

// Right: a ServiceAccount among the subjects gets no group.
func Subjects(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &rbacv1.RoleBinding{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := []rbacv1.Subject{{Kind: "ServiceAccount", Name: "reader"}}
	if reflect.DeepEqual(desired, live.Subjects) {
		return nil
	}
	live.Subjects = desired
	return c.Update(ctx, live)
}

// A policy's port lacks its protocol.
func Policy(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &networkingv1.NetworkPolicy{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := []networkingv1.NetworkPolicyIngressRule{{Ports: []networkingv1.NetworkPolicyPort{{Port: new(intstr.FromInt32(443))}}}}
	if reflect.DeepEqual(desired, live.Spec.Ingress) { // want "defaulted-guard warning: .*Protocol"
		return nil
	}
	live.Spec.Ingress = desired
	return c.Update(ctx, live)
}

// Right: the rule has no ports.
func OpenPolicy(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &networkingv1.NetworkPolicy{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := []networkingv1.NetworkPolicyIngressRule{{From: []networkingv1.NetworkPolicyPeer{{PodSelector: &metav1.LabelSelector{}}}}}
	if reflect.DeepEqual(desired, live.Spec.Ingress) {
		return nil
	}
	live.Spec.Ingress = desired
	return c.Update(ctx, live)
}

// An autoscaler lacks its minimum.
func Autoscaler(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &autoscalingv2.HorizontalPodAutoscaler{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := autoscalingv2.HorizontalPodAutoscalerSpec{MaxReplicas: 5}
	if reflect.DeepEqual(desired, live.Spec) { // want "defaulted-guard warning: .*MinReplicas"
		return nil
	}
	live.Spec = desired
	return c.Update(ctx, live)
}

// A Service's spec has every plain default, but not the address that it is given.
func Service(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := corev1.ServiceSpec{Type: corev1.ServiceTypeClusterIP, SessionAffinity: corev1.ServiceAffinityNone}
	if reflect.DeepEqual(desired, live.Spec) { // want "defaulted-guard warning: .*ClusterIP"
		return nil
	}
	live.Spec = desired
	return c.Update(ctx, live)
}

// Right: only some types of Service are given node ports.
func Ports(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := []corev1.ServicePort{{Port: 443, Protocol: corev1.ProtocolTCP, TargetPort: intstr.FromInt32(8443)}}
	if reflect.DeepEqual(desired, live.Spec.Ports) {
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}
