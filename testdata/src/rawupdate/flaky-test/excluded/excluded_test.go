// A controller competes only for the objects that it reconciles.
package excluded

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/rawupdate/flaky-test/gizmos"
)

func TestKeys(t *testing.T) {
	mgr, err := ctrl.NewManager(&rest.Config{}, ctrl.Options{})
	Expect(err).To(Succeed())
	ctx, c := t.Context(), mgr.GetClient()
	Expect((&widgets{c, "managed"}).register(mgr)).To(Succeed())
	Expect((&secrets{c}).register(mgr)).To(Succeed())
	Expect(gizmos.Register(mgr)).To(Succeed())
	go func() { Expect(mgr.Start(t.Context())).To(Succeed()) }()
	widget, secret, gizmo := &v1.Widget{}, &corev1.Secret{}, &v1.Gizmo{}

	// Right: the predicate rejects the namespace.
	Expect(c.Get(ctx, client.ObjectKey{Namespace: "default", Name: "main"}, widget)).To(Succeed())
	Expect(c.Update(ctx, widget)).To(Succeed())

	// Right: the reconciler returns early for the name.
	Expect(c.Get(ctx, client.ObjectKey{Namespace: "managed", Name: "template"}, widget)).To(Succeed())
	Expect(c.Update(ctx, widget)).To(Succeed())

	// Wrong: both accept the object.
	Expect(c.Get(ctx, client.ObjectKey{Namespace: "managed", Name: "main"}, widget)).To(Succeed())
	Expect(c.Update(ctx, widget)).To(Succeed()) // want "flaky-test warning"

	// Wrong: the name may be any.
	Expect(c.Get(ctx, client.ObjectKey{Namespace: "managed", Name: t.Name()}, widget)).To(Succeed())
	Expect(c.Update(ctx, widget)).To(Succeed()) // want "flaky-test warning"

	// Right: neither event is accepted.
	Expect(c.Get(ctx, client.ObjectKey{Namespace: "default", Name: "password"}, secret)).To(Succeed())
	Expect(c.Update(ctx, secret)).To(Succeed())

	// Wrong: its creation is accepted.
	Expect(c.Get(ctx, client.ObjectKey{Namespace: "default", Name: "tls-server"}, secret)).To(Succeed())
	Expect(c.Update(ctx, secret)).To(Succeed()) // want "flaky-test warning"

	// Wrong: its updates are accepted.
	Expect(c.Get(ctx, client.ObjectKey{Namespace: "default", Name: "token"}, secret)).To(Succeed())
	Expect(c.Update(ctx, secret)).To(Succeed()) // want "flaky-test warning"

	// Right: the imported reconciler returns early for the namespace of the object that it reads.
	Expect(c.Get(ctx, client.ObjectKey{Namespace: "archive", Name: "main"}, gizmo)).To(Succeed())
	Expect(c.Update(ctx, gizmo)).To(Succeed())

	// Wrong: it goes on for any other namespace.
	Expect(c.Get(ctx, client.ObjectKey{Namespace: "default", Name: "main"}, gizmo)).To(Succeed())
	Expect(c.Update(ctx, gizmo)).To(Succeed()) // want "flaky-test warning"
}
