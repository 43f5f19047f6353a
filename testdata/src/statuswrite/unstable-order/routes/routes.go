package routes

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// The order reaches the name of a new object, through a hash.
type named struct{ client.Client }

func (r *named) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var flags []string
	for name := range w.Spec.Settings {
		flags = append(flags, name) // want "unstable-order warning: .*one more is created"
	}
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(flags, " "))))
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name + hash}, Data: map[string]string{"hash": hash}}))
}

// Right: it reaches only the data of an object that is created once.
type once struct{ client.Client }

func (r *once) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var flags []string
	for name := range w.Spec.Settings {
		flags = append(flags, name)
	}
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(flags, " "))))
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name}, Data: map[string]string{"hash": hash}}))
}

// The hash decides whether a Pod is replaced.
type replaced struct{ client.Client }

func (r *replaced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var flags []string
	for name := range w.Spec.Settings {
		flags = append(flags, name) // want "unstable-order warning: .*deleted and created again"
	}
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(flags, " "))))
	pod := &corev1.Pod{}
	err := r.Get(ctx, req.NamespacedName, pod)
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Annotations: map[string]string{"hash": hash}}})
	}
	if err != nil || pod.Annotations["hash"] == hash {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Delete(ctx, pod)
}

// A Create that collides compares the two, and tries another name.
type collides struct{ client.Client }

func (r *collides) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var flags []string
	for name := range w.Spec.Settings {
		flags = append(flags, name) // want "unstable-order warning: .*one more is created"
	}
	desired := &v1.Gizmo{ObjectMeta: metav1.ObjectMeta{Name: w.Name}, Spec: v1.WidgetSpec{Targets: flags}}
	for {
		if err := r.Create(ctx, desired); !apierrors.IsAlreadyExists(err) {
			return ctrl.Result{}, err
		}
		other := &v1.Gizmo{}
		if err := r.Get(ctx, client.ObjectKeyFromObject(desired), other); err != nil || reflect.DeepEqual(other.Spec, desired.Spec) {
			return ctrl.Result{}, err
		}
		desired.Name += "x"
	}
}

// Another service promises no order.
type remote struct{ client.Client }

func (r *remote) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	reply, err := http.Get(w.Spec.Image)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer reply.Body.Close()
	var peers []struct{ Host string }
	if err := json.NewDecoder(reply.Body).Decode(&peers); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Members = nil
	for _, item := range peers {
		w.Status.Members = append(w.Status.Members, item.Host) // want "unstable-order note: .*remote"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the text of the spec keeps its order.
type decoded struct{ client.Client }

func (r *decoded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var peers []struct{ Host string }
	if err := json.Unmarshal([]byte(w.Spec.Image), &peers); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Members = nil
	for _, item := range peers {
		w.Status.Members = append(w.Status.Members, item.Host)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the entries of an unstructured object are those of a map.
type nested struct{ client.Client }

func (r *nested) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	fields := map[string]any{}
	for name, value := range w.Spec.Settings {
		_ = unstructured.SetNestedField(fields, value, "data", name)
	}
	w.Status.Message = fmt.Sprint(fields)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: a replacer does the same in any order.
type replacer struct{ client.Client }

func (r *replacer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var flags []string
	for name := range w.Spec.Settings {
		flags = append(flags, name, w.Name)
	}
	w.Status.Message = strings.NewReplacer(flags...).Replace(w.Spec.Image)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: each round joins two strings afresh.
type afresh struct{ client.Client }

func (r *afresh) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Settings = map[string]string{}
	for name, value := range w.Spec.Settings {
		w.Status.Settings[name] = w.Name + value
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the order is set only in an object that does not exist yet.
type unborn struct{ client.Client }

func (r *unborn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	pod := &corev1.Pod{}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, pod, func() error {
		if pod.CreationTimestamp.IsZero() {
			var flags []string
			for name := range w.Spec.Settings {
				flags = append(flags, name)
			}
			pod.Spec.Containers = []corev1.Container{{Args: flags}}
		}
		return nil
	})
	return ctrl.Result{}, err
}
