package wrapped

import (
	"context"
	"errors"

	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The client names the manager.
func Both(ctx context.Context, c client.Client) error {
	c = client.WithFieldOwner(c, "widgets")
	if err := c.Apply(ctx, corev1ac.Secret("keys", "system").WithType("Opaque")); err != nil {
		return err
	}
	return c.Apply(ctx, corev1ac.Secret("keys", "system").WithImmutable(true)) // want "field-manager error"
}

// Right: an option overrides the client's name.
func Overridden(ctx context.Context, c client.Client, name string) error {
	c = client.WithFieldOwner(c, "widgets")
	if err := c.Apply(ctx, corev1ac.Secret("keys", "system").WithType("Opaque")); err != nil {
		return err
	}
	return c.Apply(ctx, corev1ac.Secret("keys", "system").WithImmutable(true), client.FieldOwner(name))
}

type typer struct{ client.Client }

func (r *typer) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Apply(ctx, corev1ac.Secret("seal", "system").WithType("Opaque"))
}

type sealer struct{ client.Client }

func (r *sealer) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Apply(ctx, corev1ac.Secret("seal", "system").WithImmutable(true)) // want "field-manager error"
}

// Two controllers are given one client.
func Setup(mgr ctrl.Manager) error {
	c := client.WithFieldOwner(mgr.GetClient(), "widgets")
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&typer{c}),
		ctrl.NewControllerManagedBy(mgr).For(&v1.Gadget{}).Complete(&sealer{c}))
}
