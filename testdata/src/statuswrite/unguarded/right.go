package unguarded

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/unguarded/status"
)

// Right: a comparison with a snapshot.
type compared struct{ client.Client }

func (r *compared) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.Status.DeepCopy()
	w.Status.Ready = true
	if !equality.Semantic.DeepEqual(before, &w.Status) {
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

// Right: an early return on a test of the field.
type earlyReturn struct{ client.Client }

func (r *earlyReturn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Size == w.Spec.Size {
		return ctrl.Result{}, nil
	}
	w.Status.Size = w.Spec.Size
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: a changed flag.
type flagged struct{ client.Client }

func (r *flagged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	changed := false
	if !w.Status.Ready {
		w.Status.Ready, changed = true, true
	}
	if w.Status.Size != w.Spec.Size {
		w.Status.Size, changed = w.Spec.Size, true
	}
	if !changed {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the flags of the condition and finalizer helpers.
type helperFlags struct{ client.Client }

func (r *helperFlags) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(w, "example.com/cleanup") {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	if meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"}) {
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

// Right: a finalizer that is added once.
type finalizer struct{ client.Client }

func (r *finalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !controllerutil.ContainsFinalizer(w, "example.com/cleanup") {
		controllerutil.AddFinalizer(w, "example.com/cleanup")
		return ctrl.Result{}, r.Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

// Right: a transition.
type transition struct{ client.Client }

func (r *transition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	switch w.Status.Phase {
	case "":
		w.Status.Phase = "Pending"
	case "Pending":
		w.Status.Phase = "Running"
	default:
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the observed generation stands in for the change.
type generation struct{ client.Client }

func (r *generation) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.ObservedGeneration == w.Generation {
		return ctrl.Result{}, nil
	}
	w.Status.ObservedGeneration = w.Generation
	w.Status.Size = w.Spec.Size
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: so does a hash.
type hashed struct{ client.Client }

func (r *hashed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(w.Spec.Image)))
	if w.Status.Hash == hash {
		return ctrl.Result{}, nil
	}
	w.Status.Hash, w.Status.Message = hash, w.Spec.Image
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the project's helper skips no-ops.
type ownHelper struct{ client.Client }

func (r *ownHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.DeepCopy()
	w.Status.Ready = true
	return ctrl.Result{}, status.SaveIfChanged(ctx, r.Client, before, w)
}

// Right: the comparison is in another package.
type ownComparison struct{ client.Client }

func (r *ownComparison) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.DeepCopy()
	w.Status.Ready = true
	if !status.Differs(before, w) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: so does controller-runtime's.
type createOrPatch struct{ client.Client }

func (r *createOrPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, w, func() error {
		w.Status.Ready = true
		return nil
	})
	return ctrl.Result{}, err
}

// Right: and cluster-api's.
type patchHelper struct{ client.Client }

func (r *patchHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper, err := patch.NewHelper(w, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = true
	return ctrl.Result{}, helper.Patch(ctx, w)
}

// Right: server-side apply.
type applied struct{ client.Client }

func (r *applied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cm := corev1ac.ConfigMap(w.Name, w.Namespace).WithData(w.Spec.Settings)
	return ctrl.Result{}, r.Apply(ctx, cm, client.FieldOwner("widgets"), client.ForceOwnership)
}

func (r *applied) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// Right: deletion, creation and failure are not steady state.
type notSteady struct{ client.Client }

func (r *notSteady) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, "example.com/cleanup")
		return ctrl.Result{}, r.Update(ctx, w)
	}
	err := r.Get(ctx, req.NamespacedName, &corev1.ConfigMap{})
	if apierrors.IsNotFound(err) {
		if err := r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
			return ctrl.Result{}, err
		}
		w.Status.Phase = "Created"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	if err != nil {
		w.Status.Phase = "Failed"
		return ctrl.Result{}, errors.Join(err, r.Status().Update(ctx, w))
	}
	return ctrl.Result{}, nil
}

// Right: no reconciler calls this.
func Once(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Status().Update(ctx, w)
}
