package defaultedguard

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// DeepDerivative holds a target port of zero against the server's.
func DerivativeTargetPort(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	spec := corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 443}}}
	if equality.Semantic.DeepDerivative(spec, live.Spec) { // want "defaulted-guard warning"
		return nil
	}
	live.Spec.Ports = spec.Ports
	return c.Update(ctx, live)
}

// And so it does with the numbers of a probe.
func DerivativeProbe(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &corev1.Pod{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	containers := []corev1.Container{{Name: "app", ReadinessProbe: &corev1.Probe{PeriodSeconds: 5}}}
	if equality.Semantic.DeepDerivative(containers, live.Spec.Containers) { // want "defaulted-guard warning"
		return nil
	}
	live.Spec.Containers = containers
	return c.Update(ctx, live)
}

// Right: the number is spelt out, and the protocol is a string, which is skipped.
func DerivativeWithNumbers(ctx context.Context, c client.Client, key client.ObjectKey) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	spec := corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 443, TargetPort: intstr.FromInt32(8443)}}}
	if equality.Semantic.DeepDerivative(spec, live.Spec) {
		return nil
	}
	live.Spec.Ports = spec.Ports
	return c.Update(ctx, live)
}
