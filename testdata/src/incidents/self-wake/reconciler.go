// Package selfwake has the shape of the OLM incident: a reconciler writes its own status on every pass,
// with members in the order of cached Lists.
package selfwake

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/incidents/self-wake/members"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	lists := []client.ObjectList{&corev1.SecretList{}, &corev1.ConfigMapList{}}
	var found []runtime.Object
	for _, list := range lists {
		if err := r.List(ctx, list, client.MatchingLabels{"widget": w.Name}); err != nil {
			return ctrl.Result{}, err
		}
		found = append(found, list)
	}
	tracked := members.Track(w)
	if err := tracked.Add(found...); err != nil { // want "unstable-order warning"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, tracked.Widget) // want "plain warning" "unguarded warning"
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
