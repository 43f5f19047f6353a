package instances

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Two instances of one controller write the same Secret, each with its own content.
type publisher struct {
	client.Client
	token string
}

func (r *publisher) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: "token"},
		StringData: map[string]string{"token": r.token},
	}
	return ctrl.Result{}, save(ctx, r.Client, secret)
}

func save[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return c.Update(ctx, obj) // want "shared-object warning"
}

func Setup(mgr ctrl.Manager) error {
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).Named("blue").For(&v1.Widget{}).Complete(&publisher{mgr.GetClient(), "blue"}),
		ctrl.NewControllerManagedBy(mgr).Named("green").For(&v1.Widget{}).Complete(&publisher{mgr.GetClient(), "green"}),
	)
}
