package spellings

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	corev1listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/defaulted-guard/build"
)

// The live object is read only after a Create has found it there.
func AfterCreate(ctx context.Context, c client.Client, w *v1.Widget) error {
	desired := build.Deployment(w)
	err := c.Create(ctx, desired.DeepCopy())
	if !apierrors.IsAlreadyExists(err) {
		return err
	}
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); err != nil {
		return err
	}
	if !equality.Semantic.DeepEqual(live.Spec, desired.Spec) { // want "defaulted-guard warning: .*Strategy"
		live.Spec = desired.Spec
		return c.Update(ctx, live)
	}
	return nil
}

// One helper syncs every kind, and picks the comparison by type.
func AnyKind(ctx context.Context, c client.Client, w *v1.Widget) error {
	for _, desired := range []client.Object{build.Deployment(w), &corev1.ConfigMap{Data: w.Spec.Settings}} {
		if err := sync(ctx, c, desired); err != nil {
			return err
		}
	}
	return nil
}

func sync(ctx context.Context, c client.Client, desired client.Object) error {
	switch desired := desired.(type) {
	case *appsv1.Deployment:
		live := &appsv1.Deployment{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); err != nil || reflect.DeepEqual(live.Spec, desired.Spec) { // want "defaulted-guard warning: .*Strategy"
			return err
		}
	}
	return c.Update(ctx, desired)
}

// The live object is read into a copy of the desired one.
func IntoCopy(ctx context.Context, c client.Client, w *v1.Widget) error {
	return ensure(ctx, c, build.Deployment(w), func(live, desired *appsv1.Deployment) bool {
		return reflect.DeepEqual(live.Spec.Template, desired.Spec.Template) // want "defaulted-guard warning: .*RestartPolicy"
	})
}

func ensure[T client.Object](ctx context.Context, c client.Client, desired T, same func(live, desired T) bool) error {
	live := desired.DeepCopyObject().(T)
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); err != nil || same(live, desired) {
		return err
	}
	desired.SetResourceVersion(live.GetResourceVersion())
	return c.Update(ctx, desired)
}

// The live object comes from a lister, or has just been created.
func Listed(ctx context.Context, lister corev1listers.ServiceNamespaceLister, api corev1client.ServiceInterface, w *v1.Widget) error {
	desired := &corev1.Service{Spec: corev1.ServiceSpec{Ports: ports(w)}}
	live, err := lister.Get(w.Name)
	if apierrors.IsNotFound(err) {
		live, err = api.Create(ctx, desired, metav1.CreateOptions{})
	}
	if err != nil || equality.Semantic.DeepEqual(live.Spec.Ports, desired.Spec.Ports) { // want "defaulted-guard warning: .*Protocol"
		return err
	}
	updated := live.DeepCopy()
	updated.Spec.Ports = desired.Spec.Ports
	_, err = api.Update(ctx, updated, metav1.UpdateOptions{})
	return err
}

func ports(w *v1.Widget) (ports []corev1.ServicePort) {
	for _, name := range w.Spec.Targets {
		ports = append(ports, corev1.ServicePort{Name: name, Port: 80, TargetPort: intstr.FromString(name)})
	}
	return ports
}

// The comparison lies in a retry.
func Retried(ctx context.Context, c client.Client, w *v1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		live := &corev1.Service{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
			return err
		}
		before := live.DeepCopy()
		live.Spec.Ports = ports(w)
		if equality.Semantic.DeepEqual(before, live) { // want "defaulted-guard warning: .*Protocol"
			return nil
		}
		return c.Patch(ctx, live, client.MergeFrom(before))
	})
}

// The lists are compared by slices.Equal.
func Equal(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := ports(w)
	if slices.Equal(live.Spec.Ports, desired) { // want "defaulted-guard warning: .*Protocol"
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

// They are compared item by item.
func Items(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := ports(w)
	if samePorts(live.Spec.Ports, desired) {
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

func samePorts(a, b []corev1.ServicePort) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i].Port != b[i].Port || a[i].Protocol != b[i].Protocol { // want "defaulted-guard warning: .*Protocol"
			return false
		}
	}
	return true
}

// Their JSON is compared.
func JSON(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := ports(w)
	have, _ := json.Marshal(live.Spec.Ports)
	want, _ := json.Marshal(desired)
	if bytes.Equal(have, want) { // want "defaulted-guard warning: .*Protocol"
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

// Some of the live values are carried over, but not all.
func Carried(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := corev1.ServiceSpec{Type: corev1.ServiceTypeClusterIP, SessionAffinity: corev1.ServiceAffinityNone}
	desired.ClusterIP = live.Spec.ClusterIP
	if reflect.DeepEqual(live.Spec, desired) { // want "defaulted-guard warning: .*ClusterIPs"
		return nil
	}
	live.Spec = desired
	return c.Update(ctx, live)
}

// The live object's label is set before its ports are compared.
func Touched(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	live.Labels = w.Spec.Settings
	desired := ports(w)
	if reflect.DeepEqual(live.Spec.Ports, desired) { // want "defaulted-guard warning: .*Protocol"
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

// An option leaves out one default, but not another.
func Option(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := build.Deployment(w)
	if cmp.Equal(live.Spec, desired.Spec, cmpopts.IgnoreFields(appsv1.DeploymentSpec{}, "Replicas", "Strategy"), cmpopts.EquateEmpty()) { // want "defaulted-guard warning: .*RevisionHistoryLimit"
		return nil
	}
	live.Spec = desired.Spec
	return c.Update(ctx, live)
}

// A Secret's StringData is never read back.
func StringData(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Secret{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.Secret{StringData: map[string]string{"image": w.Spec.Image}}
	if reflect.DeepEqual(live.StringData, desired.StringData) { // want "defaulted-guard warning: .*StringData"
		return nil
	}
	live.StringData = desired.StringData
	return c.Update(ctx, live)
}

// It is read back as Data, which the desired Secret lacks.
func Data(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Secret{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.Secret{StringData: map[string]string{"image": w.Spec.Image}}
	if reflect.DeepEqual(live.Data, desired.Data) { // want "defaulted-guard warning: .*StringData"
		return nil
	}
	live.StringData = desired.StringData
	return c.Update(ctx, live)
}

// Right: the Secret is built with Data.
func WithData(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Secret{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &corev1.Secret{Data: map[string][]byte{"image": []byte(w.Spec.Image)}}
	if reflect.DeepEqual(live.Data, desired.Data) {
		return nil
	}
	live.Data = desired.Data
	return c.Update(ctx, live)
}

// A mutate function sets StringData, which the live Secret never has.
func Mutated(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Secret{}
	_, err := controllerutil.CreateOrUpdate(ctx, c, live, func() error { // want "defaulted-guard warning: .*StringData"
		live.StringData = map[string]string{"image": w.Spec.Image}
		return nil
	})
	return err
}

// Right: the defaults are cleared in a copy of the live object.
func Cleared(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired, have := ports(w), live.DeepCopy()
	for i := range have.Spec.Ports {
		have.Spec.Ports[i].Protocol = ""
	}
	if reflect.DeepEqual(have.Spec.Ports, desired) {
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

// Right: a helper gives each port its protocol.
func Completed(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := ports(w)
	for i, port := range desired {
		desired[i] = complete(port)
	}
	if reflect.DeepEqual(live.Spec.Ports, desired) {
		return nil
	}
	live.Spec.Ports = desired
	return c.Update(ctx, live)
}

func complete(port corev1.ServicePort) corev1.ServicePort {
	if port.Protocol == "" {
		port.Protocol = corev1.ProtocolTCP
	}
	return port
}

// Right: a dry run gives the desired object its defaults.
func DryRun(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := build.Deployment(w)
	if err := c.Update(ctx, desired, client.DryRunAll); err != nil {
		return err
	}
	if equality.Semantic.DeepEqual(live.Spec, desired.Spec) {
		return nil
	}
	live.Spec = desired.Spec
	return c.Update(ctx, live)
}

// Right: the desired spec is decoded from the last one that was sent.
func Recorded(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := build.Deployment(w)
	var last appsv1.Deployment
	if err := json.Unmarshal([]byte(live.Annotations["last"]), &last); err != nil {
		return err
	}
	if equality.Semantic.DeepEqual(last.Spec, desired.Spec) {
		return nil
	}
	live.Spec = desired.Spec
	return c.Update(ctx, live)
}

// Right: a variable that was never set is a test for an empty field.
func Blank(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	var none corev1.ServiceSpec
	if live.Spec.ClusterIP != none.ClusterIP {
		return nil
	}
	live.Spec.ClusterIP = "None"
	return c.Update(ctx, live)
}
