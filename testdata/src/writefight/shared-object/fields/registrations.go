package fields

import (
	ctrl "sigs.k8s.io/controller-runtime"

	v1 "example.com/fixtures/api/v1"
)

func (r *gold) register(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *silver) register(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
