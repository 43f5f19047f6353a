// Package writefight shows that shared-object displaces blind-replace.
package writefight

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type images struct{ client.Client }

func (r *images) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, publish(ctx, r.Client, w.Spec.Image)
}

func (r *images) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

type phases struct{ client.Client }

func (r *phases) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, publish(ctx, r.Client, w.Status.Phase)
}

func (r *phases) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Two controllers replace one whole object.
func publish(ctx context.Context, c client.Client, value string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		live := &corev1.ConfigMap{}
		if err := c.Get(ctx, client.ObjectKey{Namespace: "system", Name: "settings"}, live); err != nil {
			return err
		}
		desired := &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: "settings", ResourceVersion: live.ResourceVersion},
			Data:       map[string]string{"value": value},
		}
		if maps.Equal(live.Data, desired.Data) {
			return nil
		}
		return c.Update(ctx, desired) // want "shared-object warning"
	})
}
