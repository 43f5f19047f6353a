package duplicatecreate

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The prefix is the owner's name as it stands.
type ownersName struct{ client.Client }

func (r *ownersName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.Job{}
	job.GenerateName = w.Name
	return ctrl.Result{}, r.Create(ctx, job) // want "duplicate-create"
}

// Right: the server ignores a prefix beside a name.
type prefixAndName struct{ client.Client }

func (r *prefixAndName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.Job{}
	job.Name, job.GenerateName = w.Name+"-setup", w.Name
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, job))
}
