package values

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The second value is put together.
type formatted struct{ client.Client }

func (r *formatted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *formatted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Message = "counting"
	if err := r.Status().Patch(ctx, w, base); err != nil {
		return ctrl.Result{}, err
	}
	base = client.MergeFrom(w.DeepCopy())
	w.Status.Message = fmt.Sprintf("%d members", w.Spec.Size)
	return ctrl.Result{}, r.Status().Patch(ctx, w, base) // want "flip-flop error"
}

// Right, for all that is known: the spec may say the same.
type copied struct{ client.Client }

func (r *copied) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *copied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Message = "app:1"
	if err := r.Status().Patch(ctx, w, base); err != nil {
		return ctrl.Result{}, err
	}
	base = client.MergeFrom(w.DeepCopy())
	w.Status.Message = w.Spec.Image
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// One entry of a map gets two values.
type entry struct{ client.Client }

func (r *entry) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *entry) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Settings["step"] = "first"
	if err := r.Status().Patch(ctx, w, base); err != nil {
		return ctrl.Result{}, err
	}
	base = client.MergeFrom(w.DeepCopy())
	w.Status.Settings["step"] = "second"
	return ctrl.Result{}, r.Status().Patch(ctx, w, base) // want "flip-flop error"
}

// Right: they are two entries.
type entries struct{ client.Client }

func (r *entries) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *entries) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Settings["a"] = "first"
	if err := r.Status().Patch(ctx, w, base); err != nil {
		return ctrl.Result{}, err
	}
	base = client.MergeFrom(w.DeepCopy())
	w.Status.Settings["b"] = "second"
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// One condition gets two messages.
type messages struct{ client.Client }

func (r *messages) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *messages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Checked", Message: "checking"})
	if err := r.Status().Patch(ctx, w, base); err != nil {
		return ctrl.Result{}, err
	}
	base = client.MergeFrom(w.DeepCopy())
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Checked", Message: "checked"})
	return ctrl.Result{}, r.Status().Patch(ctx, w, base) // want "flip-flop error"
}

// Right: they are two conditions.
type conditions struct{ client.Client }

func (r *conditions) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *conditions) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Checked", Message: "checking"})
	if err := r.Status().Patch(ctx, w, base); err != nil {
		return ctrl.Result{}, err
	}
	base = client.MergeFrom(w.DeepCopy())
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Synced", Status: metav1.ConditionTrue, Reason: "Checked", Message: "checked"})
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}
