package fields

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// One value of a label.
type gold struct{ client.Client }

func (r *gold) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if o.Labels["tier"] == "gold" {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(o.DeepCopy())
	o.Labels["tier"] = "gold"
	return ctrl.Result{}, r.Patch(ctx, o, base)
}

// And another.
type silver struct{ client.Client }

func (r *silver) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if o.Labels["tier"] == "silver" {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(o.DeepCopy())
	o.Labels["tier"] = "silver"
	return ctrl.Result{}, r.Patch(ctx, o, base) // want "shared-object warning"
}

// Right: another label.
type zone struct{ client.Client }

func (r *zone) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if o.Labels["zone"] == "east" {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(o.DeepCopy())
	o.Labels["zone"] = "east"
	return ctrl.Result{}, r.Patch(ctx, o, base)
}

// Right: each has objects of its own.
type small struct{ client.Client }

func (r *small) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if o.Spec.Size != 1 {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(o.DeepCopy())
	o.Spec.Image = "small"
	return ctrl.Result{}, r.Patch(ctx, o, base)
}

// Right: likewise.
type large struct{ client.Client }

func (r *large) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if o.Spec.Size != 9 {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(o.DeepCopy())
	o.Spec.Image = "large"
	return ctrl.Result{}, r.Patch(ctx, o, base)
}

// Right: each only fills in what is unset.
type first struct{ client.Client }

func (r *first) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Gizmo{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if o.Spec.Image != "" {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(o.DeepCopy())
	o.Spec.Image = "first"
	return ctrl.Result{}, r.Patch(ctx, o, base)
}

// Right: likewise.
type second struct{ client.Client }

func (r *second) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Gizmo{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if o.Spec.Image != "" {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(o.DeepCopy())
	o.Spec.Image = "second"
	return ctrl.Result{}, r.Patch(ctx, o, base)
}
