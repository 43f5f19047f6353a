package requests

import (
	"context"

	certificatesv1 "k8s.io/api/certificates/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// RestoreRequest is a custom resource, which stays whatever it is called.
type RestoreRequest struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

func (r *RestoreRequest) DeepCopyObject() runtime.Object {
	return &RestoreRequest{r.TypeMeta, *r.ObjectMeta.DeepCopy()}
}

// Each pass makes another.
type restores struct{ client.Client }

func (r *restores) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	request := &RestoreRequest{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: "restore-"}}
	return ctrl.Result{}, r.Create(ctx, request) // want "duplicate-create warning"
}

// Right: the platform prunes signing requests.
type certificates struct{ client.Client }

func (r *certificates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	request := &certificatesv1.CertificateSigningRequest{ObjectMeta: metav1.ObjectMeta{GenerateName: "client-"}}
	return ctrl.Result{}, r.Create(ctx, request)
}
