// A conflict fails the suite only in a spec that has one attempt.
package attempts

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
	apiClient client.Client
	key       = client.ObjectKey{Namespace: "default", Name: "main"}
)

func TestGizmos(t *testing.T) { RunSpecs(t, "gizmos") }

var _ = BeforeSuite(func(ctx SpecContext) {
	mgr, err := ctrl.NewManager(&rest.Config{}, ctrl.Options{})
	Expect(err).To(Succeed())
	apiClient = mgr.GetClient()
	Expect(gizmos.Register(mgr)).To(Succeed())
	go func() { Expect(mgr.Start(ctx)).To(Succeed()) }()
})

var _ = Describe("a container with attempts", FlakeAttempts(3), func() {
	Context("a nested container", func() {
		It("inherits them", func(ctx SpecContext) {
			gizmo := &v1.Gizmo{}
			Expect(apiClient.Get(ctx, key, gizmo)).To(Succeed())
			gizmo.Spec.Size++
			Expect(apiClient.Update(ctx, gizmo)).To(Succeed()) // want "flaky-test note"
		})
	})

	It("overrides them", FlakeAttempts(1), func(ctx SpecContext) {
		gizmo := &v1.Gizmo{}
		Expect(apiClient.Get(ctx, key, gizmo)).To(Succeed())
		gizmo.Spec.Size++
		Expect(apiClient.Update(ctx, gizmo)).To(Succeed()) // want "flaky-test warning"
	})
})

var _ = Describe("a container with no attempts", func() {
	It("has its own", FlakeAttempts(2), func(ctx SpecContext) {
		gizmo := &v1.Gizmo{}
		Expect(apiClient.Get(ctx, key, gizmo)).To(Succeed())
		gizmo.Spec.Size++
		Expect(apiClient.Update(ctx, gizmo)).To(Succeed()) // want "flaky-test note"
	})

	It("does not share those of a sibling", Label("slow"), func(ctx SpecContext) {
		gizmo := &v1.Gizmo{}
		Expect(apiClient.Get(ctx, key, gizmo)).To(Succeed())
		gizmo.Spec.Size++
		Expect(apiClient.Update(ctx, gizmo)).To(Succeed()) // want "flaky-test warning"
	})
})
