package unstablevalue

import (
	ctrl "sigs.k8s.io/controller-runtime"

	v1 "example.com/fixtures/api/v1"
)

func (r *guardedRouteFirst) register(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *guardedRouteLast) register(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *bothRoutesGuarded) register(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
