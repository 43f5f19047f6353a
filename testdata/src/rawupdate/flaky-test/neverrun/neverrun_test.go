// Right: the controller is registered with a manager that is never started.
package neverrun

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/rawupdate/flaky-test/gizmos"
)

func TestResize(t *testing.T) {
	mgr, err := ctrl.NewManager(&rest.Config{}, ctrl.Options{})
	Expect(err).To(Succeed())
	Expect(gizmos.Register(mgr)).To(Succeed())

	gizmo := &v1.Gizmo{}
	Expect(mgr.GetClient().Get(t.Context(), client.ObjectKey{Namespace: "default", Name: "main"}, gizmo)).To(Succeed())
	gizmo.Spec.Size = 3
	Expect(mgr.GetClient().Update(t.Context(), gizmo)).To(Succeed())
}
