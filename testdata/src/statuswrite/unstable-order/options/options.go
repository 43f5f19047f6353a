package options

import (
	"context"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func options(ignored string) cmp.Options {
	return cmp.Options{
		cmpopts.IgnoreFields(corev1.ConfigMap{}, ignored),
		cmp.Comparer(func(a, b metav1.ObjectMeta) bool { return a.Labels["app"] == b.Labels["app"] }),
	}
}

// The options leave the data in the comparison.
type compared struct{ client.Client }

func (r *compared) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	text := ""
	for key, value := range w.Spec.Settings {
		text += key + value // want "unstable-order warning"
	}
	live := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := &corev1.ConfigMap{Data: map[string]string{"all": text}, Immutable: &w.Spec.Paused}
	if cmp.Equal(live, desired, options("TypeMeta")) {
		return ctrl.Result{}, nil
	}
	desired.ResourceVersion = live.ResourceVersion
	return ctrl.Result{}, r.Update(ctx, desired)
}

func (r *compared) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// Right: another order brings no write.
type ignored struct{ client.Client }

func (r *ignored) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	text := ""
	for key, value := range w.Spec.Settings {
		text += key + value
	}
	live := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := &corev1.ConfigMap{Data: map[string]string{"all": text}, Immutable: &w.Spec.Paused}
	if cmp.Equal(live, desired, options("Data")) {
		return ctrl.Result{}, nil
	}
	desired.ResourceVersion = live.ResourceVersion
	return ctrl.Result{}, r.Update(ctx, desired)
}

func (r *ignored) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// A bundle that is not empty stays so, though it is made from objects of the kind that is written.
type bundle struct{ client.Client }

func (r *bundle) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	source := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, source); err != nil {
		return ctrl.Result{}, err
	}
	text := ""
	for _, certificate := range source.Data {
		text += certificate // want "unstable-order warning"
	}
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "bundle"}, Data: map[string]string{}}
	if len(text) != 0 {
		desired.Data["all"] = text
	}
	return ctrl.Result{}, r.Update(ctx, desired)
}

func (r *bundle) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}
