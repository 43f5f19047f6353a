package alone

import (
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	v1 "example.com/fixtures/api/v1"
)

var key = client.ObjectKey{Namespace: "default", Name: "main"}

// start returns a client of a private server, which nothing else writes to.
func start() client.Client {
	cfg, err := (&envtest.Environment{}).Start()
	Expect(err).NotTo(HaveOccurred())
	c, err := client.New(cfg, client.Options{})
	Expect(err).NotTo(HaveOccurred())
	return c
}

// Right: nothing else writes to this server.
func TestAsserted(t *testing.T) {
	ctx, c, w := t.Context(), start(), &v1.Widget{}
	Expect(c.Get(ctx, key, w)).To(Succeed())
	w.Spec.Size = 3
	Expect(c.Update(ctx, w)).To(Succeed())
}

// A global Expect ends the test, where Eventually was meant to try again.
func TestGlobalExpect(t *testing.T) {
	ctx, c, w := t.Context(), start(), &v1.Widget{}
	Eventually(func(g Gomega) {
		g.Expect(c.Get(ctx, key, w)).To(Succeed())
		w.Spec.Size = 3
		Expect(c.Update(ctx, w)).To(Succeed()) // want "flaky-test warning"
	}).Should(Succeed())
}

// Eventually is handed a result, so the Update runs once.
func TestResult(t *testing.T) {
	ctx, c, w := t.Context(), start(), &v1.Widget{}
	Expect(c.Get(ctx, key, w)).To(Succeed())
	w.Status.Ready = true
	Eventually(c.Status().Update(ctx, w)).Should(Succeed()) // want "flaky-test warning"
}
