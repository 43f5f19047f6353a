package wired

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/writefight/shared-status/wired/health"
	"example.com/fixtures/writefight/shared-status/wired/rollout"
)

// The two controllers do not import each other, so the finding is where the second is wired in.
func Setup(mgr ctrl.Manager) error {
	if err := (&health.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		return err
	}
	return (&rollout.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr) // want "shared-status warning"
}
