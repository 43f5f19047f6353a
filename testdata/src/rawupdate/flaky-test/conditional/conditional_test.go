// Wrong: a function that runs sets the flag, so the registration is feasible.
package conditional

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/rawupdate/flaky-test/gizmos"
)

var withController = false

func TestMain(m *testing.M) {
	withController = !testing.Short()
	m.Run()
}

func TestResize(t *testing.T) {
	mgr, err := ctrl.NewManager(&rest.Config{}, ctrl.Options{})
	Expect(err).To(Succeed())
	if withController {
		Expect(gizmos.Register(mgr)).To(Succeed())
	}
	go func() { Expect(mgr.Start(t.Context())).To(Succeed()) }()

	gizmo := &v1.Gizmo{}
	Expect(mgr.GetClient().Get(t.Context(), client.ObjectKey{Namespace: "default", Name: "main"}, gizmo)).To(Succeed())
	gizmo.Spec.Size = 3
	Expect(mgr.GetClient().Update(t.Context(), gizmo)).To(Succeed()) // want "flaky-test warning.*by gizmos.Reconciler"
}
