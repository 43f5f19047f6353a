package created

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// This controller changes one field.
type health struct{ client.Client }

func (r *health) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// This one gives its first status to an object that it has just created.
type replicator struct{ client.Client }

func (r *replicator) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	replica := &v1.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: "replicas", Name: w.Name}}
	if err := r.Create(ctx, replica); err != nil {
		return ctrl.Result{}, client.IgnoreAlreadyExists(err)
	}
	replica.Status = v1.WidgetStatus{Phase: "New"}
	return ctrl.Result{}, r.Status().Update(ctx, replica)
}
