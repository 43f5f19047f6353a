package status

import (
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "example.com/fixtures/api/v1"
)

func (r *guests) register(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(reconcile.AsReconciler(r.Client, r))
}
