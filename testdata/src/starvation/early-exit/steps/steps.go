package steps

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

type step interface {
	run(context.Context, *v1.Widget) error
}

type save struct{ client.Client }

func (s *save) run(ctx context.Context, w *v1.Widget) error { return s.Update(ctx, w) }

// Right: each step of a chain has a client, but they all work on one object.
type chain struct{ steps []step }

func (r *chain) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	for _, s := range r.steps {
		if err := s.run(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
