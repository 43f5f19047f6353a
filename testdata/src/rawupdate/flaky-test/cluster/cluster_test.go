package cluster

import (
	"context"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	_ "example.com/fixtures/rawupdate/flaky-test/suite" // the controller that is assumed to run on the cluster
)

var key = client.ObjectKey{Namespace: "default", Name: "main"}

// connect returns a client of a real cluster, where others write too.
func connect(t *testing.T) client.Client {
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// One Update has to succeed.
func TestAsserted(t *testing.T) {
	ctx, c, w := t.Context(), connect(t), &v1.Widget{}
	Expect(c.Get(ctx, key, w)).To(Succeed())
	w.Spec.Size = 3
	Expect(c.Update(ctx, w)).To(Succeed()) // want "flaky-test note"
}

// The same with the testing package.
func TestFatal(t *testing.T) {
	ctx, c, w := t.Context(), connect(t), &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		t.Fatal(err)
	}
	w.Spec.Size = 3
	if err := c.Update(ctx, w); err != nil { // want "flaky-test note"
		t.Fatal(err)
	}
}

// The same in a helper.
func TestHelper(t *testing.T) {
	c, w := connect(t), &v1.Widget{}
	Expect(c.Get(t.Context(), key, w)).To(Succeed())
	pause(t.Context(), c, w)
}

func pause(ctx context.Context, c client.Client, w *v1.Widget) {
	w.Spec.Paused = true
	err := c.Update(ctx, w) // want "flaky-test note"
	Expect(err).NotTo(HaveOccurred())
}

// Right: g.Expect after a fresh read.
func TestRetried(t *testing.T) {
	ctx, c, w := t.Context(), connect(t), &v1.Widget{}
	Eventually(func(g Gomega) {
		g.Expect(c.Get(ctx, key, w)).To(Succeed())
		w.Spec.Size = 3
		g.Expect(c.Update(ctx, w)).To(Succeed())
	}).Should(Succeed())
}

// Right: the assertion is about a retry.
func TestRetryOnConflict(t *testing.T) {
	ctx, c := t.Context(), connect(t)
	Expect(retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})).To(Succeed())
}

// Right: the Update is expected to fail.
func TestRefused(t *testing.T) {
	ctx, c, w := t.Context(), connect(t), &v1.Widget{}
	Expect(c.Get(ctx, key, w)).To(Succeed())
	w.Spec.Size = -1
	Expect(c.Update(ctx, w)).NotTo(Succeed())
}
