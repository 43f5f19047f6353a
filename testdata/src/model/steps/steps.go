// Package steps has a phase of another package's controller.
package steps

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Services struct{ client.Client }

func (s *Services) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, s.Delete(ctx, &corev1.Service{})
}
