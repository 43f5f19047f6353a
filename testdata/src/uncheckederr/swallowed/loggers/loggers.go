package loggers

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Logger is of no library that the tables know.
type Logger interface {
	Errorf(format string, args ...any)
	Report(err error)
}

// A call that is named for a level only records.
type byLevel struct {
	client.Client
	log Logger
}

func (r *byLevel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	if err := r.Patch(ctx, w, base); err != nil { // want "swallowed warning"
		r.log.Errorf("resize: %v", err)
	}
	return ctrl.Result{}, nil
}

// Any other may bring another try.
type handedOn struct {
	client.Client
	log Logger
}

func (r *handedOn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	if err := r.Patch(ctx, w, base); err != nil {
		r.log.Report(err)
	}
	return ctrl.Result{}, nil
}
