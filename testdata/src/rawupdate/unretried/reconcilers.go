package unretried

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/rawupdate/unretried/store"
)

// The conflict is dropped.
type dropped struct{ client.Client }

func (r *dropped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	_ = r.Status().Update(ctx, w) // want "unretried warning"
	return ctrl.Result{}, nil
}

// The conflict is only logged.
type logged struct{ client.Client }

func (r *logged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	if err := r.Update(ctx, w); err != nil { // want "unretried warning"
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// A terminal error is not requeued.
type terminal struct{ client.Client }

func (r *terminal) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	if err := r.Update(ctx, w); err != nil { // want "unretried warning"
		return ctrl.Result{}, reconcile.TerminalError(err)
	}
	return ctrl.Result{}, nil
}

// A locked patch conflicts as an Update does.
type lockedPatch struct{ client.Client }

func (r *lockedPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFromWithOptions(w.DeepCopy(), client.MergeFromWithOptimisticLock{})
	w.Spec.Size = 3
	if err := r.Patch(ctx, w, base); err != nil { // want "unretried warning"
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// CreateOrUpdate never retries. In the root package it is a variable.
type createOrUpdate struct{ client.Client }

func (r *createOrUpdate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, cm, func() error { // want "unretried warning"
		cm.Data = w.Spec.Settings
		return nil
	})
	if err != nil {
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// Where a reconciler lets the conflict go, the finding is at the call whose error it is to return.
type throughHelper struct{ client.Client }

func (r *throughHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.resize(ctx, w); err != nil { // want "unretried warning"
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

func (r *throughHelper) resize(ctx context.Context, w *v1.Widget) error {
	w.Spec.Size = 3
	return r.Update(ctx, w)
}

// Across packages the finding is at the call where the conflict dies.
type acrossPackages struct{ client.Client }

func (r *acrossPackages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	if err := store.Save(ctx, r.Client, w); err != nil { // want "unretried warning"
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// A generic helper in another package.
type genericHelper struct{ client.Client }

func (r *genericHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	if err := store.SaveAny(ctx, r.Client, w); err != nil { // want "unretried warning"
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// Right: the helper in the other package retries.
type helperRetries struct{ client.Client }

func (r *helperRetries) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := store.Resize(ctx, r.Client, req.NamespacedName, w.Status.Size); err != nil {
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// Right: the returned error requeues.
type returned struct{ client.Client }

func (r *returned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{}, fmt.Errorf("resize: %v", err)
	}
	return ctrl.Result{}, nil
}

// Right: the failure asks for another pass.
type requeued struct{ client.Client }

func (r *requeued) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	if err := r.Update(ctx, w); err != nil {
		klog.ErrorS(err, "write failed")
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, nil
}

// Right: another error on that path requeues.
type otherError struct{ client.Client }

func (r *otherError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Image == "" {
		w.Status.Phase = "Invalid"
		if err := r.Status().Update(ctx, w); err != nil {
			klog.ErrorS(err, "write failed")
		}
		return ctrl.Result{}, errors.New("no image")
	}
	return ctrl.Result{}, nil
}

// Right: an unlocked patch cannot conflict.
type unlockedPatch struct{ client.Client }

func (r *unlockedPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	if err := r.Patch(ctx, w, base); err != nil {
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// Right: a forced apply cannot conflict.
type applied struct{ client.Client }

func (r *applied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cm := corev1ac.ConfigMap(w.Name, w.Namespace).WithData(w.Spec.Settings)
	if err := r.Apply(ctx, cm, client.FieldOwner("widgets"), client.ForceOwnership); err != nil {
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// Right: the conflict is tested for and ignored on purpose.
type deliberate struct{ client.Client }

func (r *deliberate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	if err := r.Update(ctx, w); err != nil && !apierrors.IsConflict(err) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// Right: a dry run is not a write.
type dryRun struct{ client.Client }

func (r *dryRun) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	if err := r.Update(ctx, w, client.DryRunAll); err != nil {
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}
