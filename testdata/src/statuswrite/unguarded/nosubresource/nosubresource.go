// Package nosubresource has Updates that are there to store a status.
package nosubresource

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A Gadget has no status subresource, so the Update stores what the check reads.
type stored struct{ client.Client }

func (r *stored) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	isReady := o.Spec.Size > 0
	if o.Status.Ready == isReady {
		return ctrl.Result{}, nil
	}
	o.Status.Ready = isReady
	return ctrl.Result{}, r.Update(ctx, o)
}

// Nothing checks the status.
type unchecked struct{ client.Client }

func (r *unchecked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	o.Status.Ready = o.Spec.Size > 0
	return ctrl.Result{}, r.Update(ctx, o) // want "unguarded warning"
}

// A Gizmo has the subresource, so the status never changes.
type dropped struct{ client.Client }

func (r *dropped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Gizmo{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	isReady := o.Spec.Size > 0
	if o.Status.Ready == isReady {
		return ctrl.Result{}, nil
	}
	o.Status.Ready = isReady
	return ctrl.Result{}, r.Update(ctx, o) // want "unguarded warning"
}

// Unmarked has no markers, so its CRD may or may not have a status subresource.
type Unmarked struct {
	metav1.TypeMeta
	metav1.ObjectMeta

	Spec   v1.WidgetSpec
	Status v1.WidgetStatus
}

func (u *Unmarked) DeepCopyObject() runtime.Object { copied := *u; return &copied }

// Whether the status is stored is unknown.
type unknown struct{ client.Client }

func (r *unknown) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &Unmarked{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	isReady := o.Spec.Size > 0
	if o.Status.Ready == isReady {
		return ctrl.Result{}, nil
	}
	o.Status.Ready = isReady
	return ctrl.Result{}, r.Update(ctx, o)
}
