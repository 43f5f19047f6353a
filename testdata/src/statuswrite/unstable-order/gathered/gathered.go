package gathered

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type merging struct{ client.Client }

func (r *merging) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	merge(w)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The guard picks only the new members. Those of the last pass always get in, and come out in another order.
func merge(w *v1.Widget) {
	if len(w.Labels) == 0 {
		return
	}
	known := map[string]bool{}
	for _, name := range w.Status.Members {
		known[name] = true
	}
	if _, ok := known[w.Name]; !ok {
		known[w.Name] = true
	}
	var members []string
	for name := range known {
		members = append(members, name) // want "unstable-order"
	}
	w.Status.Members = members
}

func (r *merging) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
