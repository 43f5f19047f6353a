package encoding

import (
	"context"
	"encoding/json/v2"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The options come from a field.
type configured struct {
	client.Client
	options json.Options
}

func (r *configured) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels, r.options)
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The argument of Deterministic is not a constant.
type switched struct {
	client.Client
	isSorted bool
}

func (r *switched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels, json.Deterministic(r.isSorted))
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The dynamic type of the value is not known.
type untyped struct {
	client.Client
	value any
}

func (r *untyped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(r.value)
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}
