package conditions

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/defaulted-guard/build"
)

// A user among the subjects gets a group.
func User(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &rbacv1.RoleBinding{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: w.Name}}
	if reflect.DeepEqual(desired, live.Subjects) { // want "defaulted-guard warning: .*APIGroup"
		return nil
	}
	live.Subjects = desired
	return c.Update(ctx, live)
}

// A NodePort Service is given node ports.
func NodePorts(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := []corev1.ServicePort{{Port: 443, Protocol: corev1.ProtocolTCP, TargetPort: intstr.FromInt32(8443)}}
	if reflect.DeepEqual(desired, live.Spec.Ports) { // want "defaulted-guard warning: .*NodePort"
		return nil
	}
	live.Spec.Type, live.Spec.Ports = corev1.ServiceTypeNodePort, desired
	return c.Update(ctx, live)
}

// Right: an external name is given no address.
func External(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := corev1.ServiceSpec{Type: corev1.ServiceTypeExternalName, ExternalName: w.Spec.Image, SessionAffinity: corev1.ServiceAffinityNone}
	if reflect.DeepEqual(desired, live.Spec) {
		return nil
	}
	live.Spec = desired
	return c.Update(ctx, live)
}

// A rolling update gets its limits.
func Rolling(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := appsv1.DeploymentStrategy{Type: appsv1.RollingUpdateDeploymentStrategyType}
	if reflect.DeepEqual(desired, live.Spec.Strategy) { // want "defaulted-guard warning: .*RollingUpdate"
		return nil
	}
	live.Spec.Strategy = desired
	return c.Update(ctx, live)
}

// Right: the other strategy has none.
func Recreate(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
	if reflect.DeepEqual(desired, live.Spec.Strategy) {
		return nil
	}
	live.Spec.Strategy = desired
	return c.Update(ctx, live)
}

// One port of two lacks its protocol.
func SecondPort(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := []corev1.ServicePort{{Port: 443, Protocol: corev1.ProtocolTCP, TargetPort: intstr.FromInt32(8443)}, {Port: 80, TargetPort: intstr.FromInt32(80)}}
	if reflect.DeepEqual(desired, live.Spec.Ports) { // want "defaulted-guard warning: .*Protocol"
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

// So does one that is appended.
func AppendedPort(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := []corev1.ServicePort{{Port: 443, Protocol: corev1.ProtocolTCP, TargetPort: intstr.FromInt32(8443)}}
	desired = append(desired, corev1.ServicePort{Port: 80, TargetPort: intstr.FromInt32(80)})
	if reflect.DeepEqual(desired, live.Spec.Ports) { // want "defaulted-guard warning: .*Protocol"
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

// Right: a loop fills it in.
func FilledIn(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := []corev1.ServicePort{{Port: 443, Protocol: corev1.ProtocolTCP, TargetPort: intstr.FromInt32(8443)}, {Port: 80, TargetPort: intstr.FromInt32(80)}}
	for i := range desired {
		desired[i].Protocol = corev1.ProtocolTCP
	}
	if reflect.DeepEqual(desired, live.Spec.Ports) {
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

// Right: the list starts empty, and each port is complete.
func Grown(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := make([]corev1.ServicePort, 0)
	for range w.Spec.Targets {
		desired = append(desired, corev1.ServicePort{Port: 443, Protocol: corev1.ProtocolTCP, TargetPort: intstr.FromInt32(8443)})
	}
	if equality.Semantic.DeepEqual(desired, live.Spec.Ports) {
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

// A single field that the desired object never sets.
func Single(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.Service{Spec: corev1.ServiceSpec{Selector: w.Spec.Settings}}
	if live.Spec.Type == desired.Spec.Type { // want "defaulted-guard warning: .*Spec.Type"
		return nil
	}
	live.Spec.Type = desired.Spec.Type
	return c.Update(ctx, live)
}

// Right: it counts only if it is set.
func SingleIfSet(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.Service{Spec: corev1.ServiceSpec{Selector: w.Spec.Settings}}
	if desired.Spec.Type == "" || live.Spec.Type == desired.Spec.Type {
		return nil
	}
	live.Spec.Type = desired.Spec.Type
	return c.Update(ctx, live)
}

// A probe, behind its pointer.
func Probe(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.Probe{InitialDelaySeconds: 5}
	if equality.Semantic.DeepEqual(desired, live.Spec.Template.Spec.Containers[0].LivenessProbe) { // want "defaulted-guard warning: .*TimeoutSeconds"
		return nil
	}
	live.Spec.Template.Spec.Containers[0].LivenessProbe = desired
	return c.Update(ctx, live)
}

// DeepDerivative skips only what its first argument leaves unset.
func Swapped(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := build.Deployment(w)
	if equality.Semantic.DeepDerivative(live.Spec, desired.Spec) { // want "defaulted-guard warning: .*Strategy"
		return nil
	}
	live.Spec = desired.Spec
	return c.Update(ctx, live)
}

// Both sides are hashed.
func Hashed(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := build.Deployment(w)
	if digest(live.Spec) == digest(desired.Spec) { // want "defaulted-guard warning: .*Strategy"
		return nil
	}
	live.Spec = desired.Spec
	return c.Update(ctx, live)
}

func digest(v any) string {
	data, _ := json.Marshal(v)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// Right: a recorded hash has to differ too.
func BackedUp(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := build.Deployment(w)
	hash := digest(desired.Spec)
	if live.Annotations["hash"] == hash || equality.Semantic.DeepEqual(live.Spec, desired.Spec) {
		return nil
	}
	live.Spec, live.Annotations["hash"] = desired.Spec, hash
	return c.Update(ctx, live)
}

// A mutate function copies a field that the desired object never sets.
func Copied(ctx context.Context, c client.Client, w *v1.Widget) error {
	live, desired := &appsv1.Deployment{}, build.Deployment(w)
	_, err := controllerutil.CreateOrUpdate(ctx, c, live, func() error { // want "defaulted-guard warning: .*RevisionHistoryLimit"
		live.Spec.RevisionHistoryLimit = desired.Spec.RevisionHistoryLimit
		return nil
	})
	return err
}
