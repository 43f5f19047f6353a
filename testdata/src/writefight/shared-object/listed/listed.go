package listed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The function that registers it stands in a table too, and there is still one of it.
type sole struct{ client.Client }

func (r *sole) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	m := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "listed", Name: "sole"}}
	m.Data = map[string]string{"last": req.Name}
	return ctrl.Result{}, r.Update(ctx, m)
}

func Add(mgr ctrl.Manager) error { return add(mgr, &sole{mgr.GetClient()}) }

func add(mgr ctrl.Manager, r *sole) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

var adders = []func(ctrl.Manager) error{Add}

type idle struct{}

func (idle) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }

func AddAll(mgr ctrl.Manager) error {
	for _, f := range adders {
		if err := f(mgr); err != nil {
			return err
		}
	}
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Gizmo{}).Complete(idle{})
}
