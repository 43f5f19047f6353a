package wrongendpoint

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	storagev1 "k8s.io/api/storage/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A CSINode's status write drops metadata.
type labelCSINode struct{ client.Client }

func (r *labelCSINode) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &storagev1.CSINode{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	live.Labels["ready"] = "true"
	return ctrl.Result{}, r.Status().Update(ctx, live) // want "wrong-endpoint"
}

// So does a DeviceTaintRule's.
type labelRule struct{ client.Client }

func (r *labelRule) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &resourcev1.DeviceTaintRule{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	live.Labels["ready"] = "true"
	return ctrl.Result{}, r.Status().Update(ctx, live) // want "wrong-endpoint"
}

// A Node's stores it.
type labelNode struct{ client.Client }

func (r *labelNode) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &corev1.Node{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	live.Labels["ready"] = "true"
	return ctrl.Result{}, r.Status().Update(ctx, live)
}
