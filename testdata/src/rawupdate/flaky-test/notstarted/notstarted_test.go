// Right: no registration of the controller is feasible.
package notstarted

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/rawupdate/flaky-test/gizmos"
)

var (
	globalManager  ctrl.Manager
	withController = false
	options        = struct{ level, mode string }{level: "debug", mode: "unit"}
)

func registerIfPresent(mgr ctrl.Manager) {
	if mgr != nil {
		Expect(gizmos.Register(mgr)).To(Succeed())
	}
}

func registerIf(mgr ctrl.Manager, isEnabled bool) {
	if isEnabled {
		Expect(gizmos.Register(mgr)).To(Succeed())
	}
}

// Nothing calls this function, so neither its assignment nor its registration counts.
func setUpGlobalManager(mgr ctrl.Manager) {
	globalManager = mgr
	Expect(gizmos.Register(mgr)).To(Succeed())
}

func TestSkipped(t *testing.T) {
	t.Skip("disabled")
	mgr, err := ctrl.NewManager(&rest.Config{}, ctrl.Options{})
	Expect(err).To(Succeed())
	Expect(gizmos.Register(mgr)).To(Succeed())
}

var _ = PDescribe("pending", func() {
	BeforeEach(func() { Expect(gizmos.Register(globalManager)).To(Succeed()) })
})

var _ = Describe("decorated as pending", Pending, func() {
	BeforeEach(func() { Expect(gizmos.Register(globalManager)).To(Succeed()) })
})

func TestResize(t *testing.T) {
	mgr, err := ctrl.NewManager(&rest.Config{}, ctrl.Options{})
	Expect(err).To(Succeed())
	registerIfPresent(globalManager)
	registerIf(mgr, false)
	registerIf(mgr, withController)
	if options.mode == "integration" {
		Expect(gizmos.Register(mgr)).To(Succeed())
	}
	go func() { Expect(mgr.Start(t.Context())).To(Succeed()) }()

	gizmo := &v1.Gizmo{}
	Expect(mgr.GetClient().Get(t.Context(), client.ObjectKey{Namespace: "default", Name: "main"}, gizmo)).To(Succeed())
	gizmo.Spec.Size = 3
	Expect(mgr.GetClient().Update(t.Context(), gizmo)).To(Succeed())
}
