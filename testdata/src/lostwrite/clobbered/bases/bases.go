package bases

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The base is copied before the change, so the patch was to send it.
type early struct{ client.Client }

func (r *early) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *early) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.DeepCopy()
	w.Status.Ready = true
	if err := r.Get(ctx, req.NamespacedName, w); err != nil { // want "clobbered error"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Patch(ctx, w, client.MergeFrom(before))
}

// Right: the patch is measured from after the read, and has a change of its own.
type late struct{ client.Client }

func (r *late) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *late) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	before := w.DeepCopy()
	w.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Patch(ctx, w, client.MergeFrom(before))
}

// The first patch leaves the size out, and its reply wipes it.
type leftOut struct{ client.Client }

func (r *leftOut) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *leftOut) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	base := client.MergeFrom(w.DeepCopy())
	metav1.SetMetaDataLabel(&w.ObjectMeta, "managed", "true")
	if err := r.Patch(ctx, w, base); err != nil { // want "clobbered error"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, w)
}

// Right: the size is set after the reply.
type afterwards struct{ client.Client }

func (r *afterwards) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *afterwards) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	metav1.SetMetaDataLabel(&w.ObjectMeta, "managed", "true")
	if err := r.Patch(ctx, w, base); err != nil {
		return ctrl.Result{}, err
	}
	w.Spec.Size = 3
	return ctrl.Result{}, r.Update(ctx, w)
}
