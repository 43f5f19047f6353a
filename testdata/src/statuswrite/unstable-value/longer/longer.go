package longer

import (
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// An entry of a map grows.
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
	w.Status.Settings["log"] = w.Status.Settings["log"] + "." // want "unstable-value error"
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// Right: it is made from another entry.
type otherEntry struct{ client.Client }

func (r *otherEntry) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *otherEntry) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Settings["log"] = w.Status.Settings["name"] + "."
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// A text grows in two steps, and in a copy.
type steps struct{ client.Client }

func (r *steps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *steps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	next := w.DeepCopy()
	next.Status.Message = fmt.Sprintf("%s: %s", w.Name, w.Status.Message+".") // want "unstable-value error"
	return ctrl.Result{}, r.Status().Patch(ctx, next, client.MergeFrom(w))
}

// The one item of a list grows.
type joined struct{ client.Client }

func (r *joined) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *joined) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Members = []string{strings.Join(w.Status.Members, "") + "."} // want "unstable-value error"
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// A table of steps runs for as long as a Secret is missing.
type absent struct{ client.Client }

func (r *absent) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *absent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: "hold"}, &corev1.Secret{}); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	for _, step := range []func(context.Context, *v1.Widget) error{r.check, r.stamp} {
		if err := step(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *absent) check(context.Context, *v1.Widget) error { return nil }

func (r *absent) stamp(ctx context.Context, w *v1.Widget) error {
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Message = time.Now().String() // want "unstable-value error"
	return r.Status().Patch(ctx, w, base)
}

// The message of a condition grows.
type message struct{ client.Client }

func (r *message) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *message) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	message := meta.FindStatusCondition(w.Status.Conditions, "Ready").Message + "."
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Checked", Message: message}) // want "unstable-value error"
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// Right: it is made from that of another.
type mirror struct{ client.Client }

func (r *mirror) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *mirror) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	message := meta.FindStatusCondition(w.Status.Conditions, "Synced").Message + "."
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Checked", Message: message})
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}
