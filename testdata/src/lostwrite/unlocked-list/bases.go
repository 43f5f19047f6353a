package unlockedlist

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// Right: no read lies behind the base, so none can be out of date.
func NeverRead(ctx context.Context, c client.Client, name string) error {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
	base := client.MergeFrom(node.DeepCopy())
	node.Finalizers = []string{"example.com/drain"}
	return c.Patch(ctx, node, base)
}

// The rest are reported, but a lock would break them, so they get no fix.

// The caller's object may have no resourceVersion.
func NoFixForParameter(ctx context.Context, c client.Client, node *corev1.Node) error {
	base := client.MergeFrom(node.DeepCopy())
	controllerutil.AddFinalizer(node, "example.com/drain")
	return c.Patch(ctx, node, base) // want "unlocked-list note"
}

// A Create that finds the name taken leaves the object without one.
type noFixAfterCreate struct{ client.Client }

func (r *noFixAfterCreate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: req.Name}}
	if err := r.Create(ctx, node); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(node.DeepCopy())
	controllerutil.AddFinalizer(node, "example.com/drain")
	return ctrl.Result{}, r.Patch(ctx, node, base) // want "unlocked-list warning"
}

// The first patch spends the resourceVersion of the base, which the second one uses too.
type noFixForSharedBase struct{ client.Client }

func (r *noFixForSharedBase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	controllerutil.AddFinalizer(w, "example.com/cleanup")
	if err := r.Patch(ctx, w, base); err != nil { // want "unlocked-list warning"
		return ctrl.Result{}, err
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// Nothing would try again after a conflict.
type noFixForLostError struct{ client.Client }

func (r *noFixForLostError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	controllerutil.RemoveFinalizer(w, "example.com/cleanup")
	if err := r.Patch(ctx, w, base); err != nil { // want "unlocked-list warning"
		ctrl.Log.Error(err, "release")
	}
	return ctrl.Result{}, nil
}

// The object is blank if it was not found.
type noFixForMissingObject struct{ client.Client }

func (r *noFixForMissingObject) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: req.Name}}
	if err := r.Get(ctx, client.ObjectKeyFromObject(node), node); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(node.DeepCopy())
	controllerutil.RemoveFinalizer(node, "example.com/drain")
	return ctrl.Result{}, client.IgnoreNotFound(r.Patch(ctx, node, base)) // want "unlocked-list warning"
}

// So it is after any other failure that the code gets past.
type noFixForFailedRead struct{ client.Client }

func (r *noFixForFailedRead) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: req.Name}}
	if err := r.Get(ctx, client.ObjectKeyFromObject(node), node); err != nil && ctx.Err() != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(node.DeepCopy())
	controllerutil.RemoveFinalizer(node, "example.com/drain")
	return ctrl.Result{}, client.IgnoreNotFound(r.Patch(ctx, node, base)) // want "unlocked-list warning"
}
