package suite

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	v1 "example.com/fixtures/api/v1"
)

// A manager in the suite writes Widgets, but not Secrets.
func TestWithManager(t *testing.T) {
	ctx, g := t.Context(), NewWithT(t)
	cfg, err := (&envtest.Environment{}).Start()
	g.Expect(err).NotTo(HaveOccurred())
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	c := mgr.GetClient()
	g.Expect((&Reconciler{c}).SetupWithManager(mgr)).To(Succeed())
	go func() { g.Expect(mgr.Start(ctx)).To(Succeed()) }()

	key := client.ObjectKey{Namespace: "default", Name: "main"}
	w, secret := &v1.Widget{}, &corev1.Secret{}
	g.Expect(c.Get(ctx, key, w)).To(Succeed())
	w.Spec.Size = 3
	g.Expect(c.Update(ctx, w)).To(Succeed()) // want "flaky-test warning"

	g.Expect(c.Get(ctx, key, secret)).To(Succeed())
	secret.Data = nil
	g.Expect(c.Update(ctx, secret)).To(Succeed())
}
