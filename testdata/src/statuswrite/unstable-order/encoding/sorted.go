package encoding

import (
	"bytes"
	"context"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The keys are sorted.
type deterministic struct{ client.Client }

func (r *deterministic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels, json.Deterministic(true))
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The v1 options include Deterministic.
type legacyOptions struct{ client.Client }

func (r *legacyOptions) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels, jsonv1.DefaultOptionsV1())
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// encoding/json always sorts.
type legacy struct{ client.Client }

func (r *legacy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := jsonv1.Marshal(cm.Labels)
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The option is joined with another in a local variable.
type joined struct{ client.Client }

func (r *joined) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	options := json.JoinOptions(json.Deterministic(true), jsontext.Multiline(true))
	data, _ := json.Marshal(cm.Labels, options)
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

var stableOptions = json.JoinOptions(json.Deterministic(true), json.OmitZeroStructFields(true))

// The options are in a package variable.
type shared struct{ client.Client }

func (r *shared) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels, stableOptions)
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The options are in a slice.
type listed struct{ client.Client }

func (r *listed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	options := []json.Options{jsontext.Multiline(true), json.Deterministic(true)}
	data, _ := json.Marshal(cm.Labels, options...)
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The encoder has the option.
type sortedStream struct{ client.Client }

func (r *sortedStream) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	var buffer bytes.Buffer
	_ = json.MarshalEncode(jsontext.NewEncoder(&buffer, json.Deterministic(true)), cm.Labels)
	text := buffer.String()
	if cm.Data["value"] == text {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = text
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The value has no map.
type noMap struct{ client.Client }

func (r *noMap) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.OwnerReferences)
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The map field is left unset.
type unsetMap struct{ client.Client }

func (r *unsetMap) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(metav1.ObjectMeta{Name: cm.Name})
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The map has one entry.
type oneEntry struct{ client.Client }

func (r *oneEntry) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(map[string]string{"name": cm.Name})
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The output is canonicalised.
type canonical struct{ client.Client }

func (r *canonical) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels)
	value := jsontext.Value(data)
	_ = value.Canonicalize()
	if cm.Data["value"] == string(value) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(value)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The output is decoded again.
type roundTrip struct{ client.Client }

func (r *roundTrip) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels)
	base := client.MergeFrom(cm.DeepCopy())
	_ = json.Unmarshal(data, &cm.Data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The output is the patch, whose key order the server discards.
type patchDocument struct{ client.Client }

func (r *patchDocument) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	patch, _ := json.Marshal(map[string]any{"data": cm.Labels})
	return ctrl.Result{}, r.Patch(ctx, cm, client.RawPatch(types.MergePatchType, patch))
}

// The output is an object within the patch.
type patchFragment struct{ client.Client }

func (r *patchFragment) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels)
	return ctrl.Result{}, r.Patch(ctx, cm, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"data":%s}`, data)))
}
