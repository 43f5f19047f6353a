package legacy

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// A reconciler with no context, whose watch is a source.Kind literal. Only a watch in sight makes an error.
type Reconciler struct{ client client.Client }

func (r *Reconciler) Reconcile(req reconcile.Request) (reconcile.Result, error) {
	pod := &corev1.Pod{}
	if err := r.client.Get(context.TODO(), req.NamespacedName, pod); err != nil {
		return reconcile.Result{}, err
	}
	pod.Status.Message = time.Now().String()                                 // want "unstable-value error"
	return reconcile.Result{}, r.client.Status().Update(context.TODO(), pod) // want "unguarded warning" "plain warning"
}

func Add(mgr any, r *Reconciler) error {
	c, err := controller.New("pods", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return c.Watch(&source.Kind{Type: &corev1.Pod{}}, &handler.EnqueueRequestForObject{})
}
