package started

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

var server *rest.Config

// The test starts one of the package's two controllers.
func TestOneController(t *testing.T) {
	ctx, g := t.Context(), NewWithT(t)
	mgr, err := ctrl.NewManager(server, ctrl.Options{})
	g.Expect(err).To(Succeed())
	c := mgr.GetClient()
	g.Expect((&widgets{c}).setup(mgr)).To(Succeed())
	go func() { g.Expect(mgr.Start(ctx)).To(Succeed()) }()
	key := client.ObjectKey{Namespace: "default", Name: "main"}

	// Right: the controller of this kind does not run.
	gizmo := &v1.Gizmo{}
	g.Expect(c.Get(ctx, key, gizmo)).To(Succeed())
	gizmo.Spec.Size = 3
	g.Expect(c.Update(ctx, gizmo)).To(Succeed())

	// Right: the test stands in for the kubelet, and the controller only keeps Pods as children.
	pod := &corev1.Pod{}
	g.Expect(c.Get(ctx, key, pod)).To(Succeed())
	pod.Status.Phase = corev1.PodRunning
	g.Expect(c.Status().Update(ctx, pod)).To(Succeed())

	// The controller may write the same labels.
	pod.Labels = nil
	g.Expect(c.Update(ctx, pod)).To(Succeed()) // want "flaky-test note"

	// This one means to try again, and does not.
	g.Eventually(c.Status().Update(ctx, pod)).Should(Succeed()) // want "flaky-test warning.*by started.widgets"
}
