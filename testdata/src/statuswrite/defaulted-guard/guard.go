package defaultedguard

import (
	"context"
	"crypto/sha256"
	"fmt"
	"reflect"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/defaulted-guard/build"
)

// A Deployment's spec, built in another package, lacks the server's defaults.
type deployment struct{ client.Client }

func (r *deployment) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := build.Deployment(w)
	if equality.Semantic.DeepEqual(live.Spec, desired.Spec) { // want "defaulted-guard warning"
		return ctrl.Result{}, nil
	}
	live.Spec = desired.Spec
	return ctrl.Result{}, r.Update(ctx, live)
}

// A Service's ports lack a protocol and a target port.
func Ports(ctx context.Context, services corev1client.ServiceInterface) error {
	live, err := services.Get(ctx, "web", metav1.GetOptions{})
	if err != nil {
		return err
	}
	ports := []corev1.ServicePort{{Name: "http", Port: 80}}
	if !reflect.DeepEqual(live.Spec.Ports, ports) { // want "defaulted-guard warning"
		live.Spec.Ports = ports
		_, err = services.Update(ctx, live, metav1.UpdateOptions{})
	}
	return err
}

// The desired list comes from a generic function.
type containers struct{ client.Client }

func (r *containers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := build.List(corev1.Container{Name: "app", Image: w.Spec.Image})
	if cmp.Equal(live.Spec.Template.Spec.Containers, desired) { // want "defaulted-guard warning"
		return ctrl.Result{}, nil
	}
	live.Spec.Template.Spec.Containers = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

// CreateOrUpdate makes that comparison itself.
type createOrUpdate struct{ client.Client }

func (r *createOrUpdate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, live, func() error { // want "defaulted-guard warning"
		live.Spec = build.Deployment(w).Spec
		return nil
	})
	return ctrl.Result{}, err
}

// Right: the desired object is defaulted first.
type defaulted struct{ client.Client }

func (r *defaulted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := build.Deployment(w)
	r.Scheme().Default(desired)
	if equality.Semantic.DeepEqual(live.Spec, desired.Spec) {
		return ctrl.Result{}, nil
	}
	live.Spec = desired.Spec
	return ctrl.Result{}, r.Update(ctx, live)
}

// Right: the defaults are spelt out.
func SpeltOut(ctx context.Context, services corev1client.ServiceInterface) error {
	live, err := services.Get(ctx, "web", metav1.GetOptions{})
	if err != nil {
		return err
	}
	ports := []corev1.ServicePort{{Name: "http", Port: 80, Protocol: corev1.ProtocolTCP, TargetPort: intstr.FromInt32(80)}}
	if !reflect.DeepEqual(live.Spec.Ports, ports) {
		live.Spec.Ports = ports
		_, err = services.Update(ctx, live, metav1.UpdateOptions{})
	}
	return err
}

// Right: the defaulted fields are ignored.
func Ignored(ctx context.Context, services corev1client.ServiceInterface) error {
	live, err := services.Get(ctx, "web", metav1.GetOptions{})
	if err != nil {
		return err
	}
	ports := []corev1.ServicePort{{Name: "http", Port: 80}}
	if !cmp.Equal(live.Spec.Ports, ports, cmpopts.IgnoreFields(corev1.ServicePort{}, "Protocol", "TargetPort")) {
		live.Spec.Ports = ports
		_, err = services.Update(ctx, live, metav1.UpdateOptions{})
	}
	return err
}

// Right: DeepDerivative skips the strings and pointers that the desired object leaves unset, and no number is defaulted.
type derivative struct{ client.Client }

func (r *derivative) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := build.Deployment(w)
	if equality.Semantic.DeepDerivative(desired.Spec, live.Spec) {
		return ctrl.Result{}, nil
	}
	live.Spec = desired.Spec
	return ctrl.Result{}, r.Update(ctx, live)
}

// Right: a hash of the desired spec.
type hashed struct{ client.Client }

func (r *hashed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := build.Deployment(w)
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(desired.Spec.String())))
	if live.Annotations["example.com/hash"] == hash {
		return ctrl.Result{}, nil
	}
	metav1.SetMetaDataAnnotation(&live.ObjectMeta, "example.com/hash", hash)
	live.Spec = desired.Spec
	return ctrl.Result{}, r.Update(ctx, live)
}

// Right: the desired object is a copy of the live one.
type derived struct{ client.Client }

func (r *derived) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := live.DeepCopy()
	desired.Spec.Replicas = ptr.To(w.Spec.Size)
	if equality.Semantic.DeepEqual(live.Spec, desired.Spec) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, desired)
}

// Right: CreateOrUpdate sets single fields.
type singleFields struct{ client.Client }

func (r *singleFields) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, live, func() error {
		live.Spec.Replicas = ptr.To(w.Spec.Size)
		return nil
	})
	return ctrl.Result{}, err
}

// Right: a ConfigMap's data has no defaults.
type noDefaults struct{ client.Client }

func (r *noDefaults) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := &corev1.ConfigMap{Data: map[string]string{"image": w.Spec.Image}}
	if reflect.DeepEqual(live.Data, desired.Data) {
		return ctrl.Result{}, nil
	}
	live.Data = desired.Data
	return ctrl.Result{}, r.Update(ctx, live)
}
