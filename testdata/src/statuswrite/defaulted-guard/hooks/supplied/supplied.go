// Package supplied hands the shared sync a builder that its package cannot see.
package supplied

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/defaulted-guard/hooks/shared"
)

func daemons(w *v1.Widget) *appsv1.DaemonSet {
	desired := &appsv1.DaemonSet{}
	desired.Spec.Template.Spec.Containers = []corev1.Container{{Name: "main", Image: w.Spec.Image}}
	return desired
}

type Operator struct{ child *shared.Child }

func New(c client.Client) *Operator { return &Operator{shared.New(c, daemons)} }

func (o *Operator) Sync(ctx context.Context, w *v1.Widget) error {
	return o.child.Sync(ctx, w) // want "defaulted-guard warning"
}
