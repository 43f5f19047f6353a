package parts

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func mark(ctx context.Context, c client.Client, w *v1.Widget, part string, status metav1.ConditionStatus) (*v1.Widget, error) {
	saved := w.DeepCopy()
	return saved, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), saved); err != nil {
			return err
		}
		meta.SetStatusCondition(&saved.Status.Conditions, metav1.Condition{Type: part + "Ready", Status: status, Reason: "Checked"})
		return c.Status().Update(ctx, saved) // want "flip-flop error: .*one condition as Unknown and then as True"
	})
}

// The type is worked out, and is the same both times.
type eachPart struct{ client.Client }

func (r *eachPart) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	for _, part := range w.Spec.Targets {
		started, err := mark(ctx, r.Client, w, part, metav1.ConditionUnknown)
		if err != nil {
			return ctrl.Result{}, err
		}
		if _, err := mark(ctx, r.Client, started, part, metav1.ConditionTrue); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *eachPart) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func markOther(ctx context.Context, c client.Client, w *v1.Widget, part string, status metav1.ConditionStatus) (*v1.Widget, error) {
	saved := w.DeepCopy()
	return saved, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), saved); err != nil {
			return err
		}
		meta.SetStatusCondition(&saved.Status.Conditions, metav1.Condition{Type: part + "Ready", Status: status, Reason: "Checked"})
		return c.Status().Update(ctx, saved)
	})
}

// These are two conditions.
type twoTypes struct{ client.Client }

func (r *twoTypes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	for _, part := range w.Spec.Targets {
		started, err := markOther(ctx, r.Client, w, part, metav1.ConditionUnknown)
		if err != nil {
			return ctrl.Result{}, err
		}
		if _, err := markOther(ctx, r.Client, started, part+"Copy", metav1.ConditionTrue); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *twoTypes) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
