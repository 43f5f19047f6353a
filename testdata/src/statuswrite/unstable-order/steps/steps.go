package steps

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

// sync reports whether the object was as it should be.
func sync(ctx context.Context, c client.Client, desired *corev1.ConfigMap) (bool, error) {
	live := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); err != nil {
		return false, err
	}
	if diff := cmp.Diff(live, desired, cmpopts.IgnoreFields(corev1.ConfigMap{}, "TypeMeta", "ObjectMeta")); len(diff) > 0 {
		desired.SetResourceVersion(live.GetResourceVersion())
		return false, c.Update(ctx, desired)
	}
	return true, nil
}

// The first step is done in steady state, so the second one runs.
type afterDone struct{ client.Client }

func (r *afterDone) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	first := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "image"}, Data: map[string]string{"image": w.Spec.Image}}
	if done, err := sync(ctx, r.Client, first); !done {
		return ctrl.Result{}, err
	}
	text := ""
	for _, value := range w.Spec.Settings {
		text += value // want "unstable-order warning"
	}
	_, err := sync(ctx, r.Client, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "all"}, Data: map[string]string{"all": text}})
	return ctrl.Result{}, err
}

// A list keeps its order.
type ordered struct{ client.Client }

func (r *ordered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	first := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "image"}, Data: map[string]string{"image": w.Spec.Image}}
	if done, err := sync(ctx, r.Client, first); !done {
		return ctrl.Result{}, err
	}
	text := ""
	for _, value := range w.Spec.Targets {
		text += value
	}
	_, err := sync(ctx, r.Client, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "all"}, Data: map[string]string{"all": text}})
	return ctrl.Result{}, err
}
