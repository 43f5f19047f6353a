package asked

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// The function never meets a live Pod.
type onlyIfMissing struct{ client.Client }

func (r *onlyIfMissing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if err := r.Get(ctx, req.NamespacedName, pod); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, pod, func() error {
		pod.Spec = corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}
		return nil
	})
	return ctrl.Result{}, err
}
