package encoding

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A map is marshalled with the default options.
type defaults struct{ client.Client }

func (r *defaults) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels) // want "unstable-order warning"
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The map is a field of the marshalled struct.
type nested struct{ client.Client }

func (r *nested) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.ObjectMeta) // want "unstable-order warning"
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The map is behind an interface in a literal.
type boxed struct{ client.Client }

func (r *boxed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(struct{ Value any }{cm.Labels}) // want "unstable-order warning"
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// An option that does not affect the key order.
type indented struct{ client.Client }

func (r *indented) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels, jsontext.Multiline(true)) // want "unstable-order warning"
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The last option applies.
type overridden struct{ client.Client }

func (r *overridden) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels, json.Deterministic(true), json.Deterministic(false)) // want "unstable-order warning"
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The v2 defaults reset the v1 options.
type reset struct{ client.Client }

func (r *reset) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels, json.JoinOptions(jsonv1.DefaultOptionsV1(), json.DefaultOptionsV2())) // want "unstable-order warning"
	if cm.Data["value"] == string(data) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = string(data)
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// A helper hashes a value of any type.
type hashed struct{ client.Client }

func (r *hashed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	hash := computeHash(cm.Labels)
	if cm.Data["value"] == hash {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = hash
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

func computeHash(value any) string {
	digest := sha256.New()
	_ = json.MarshalWrite(digest, value) // want "unstable-order warning"
	return hex.EncodeToString(digest.Sum(nil))
}

// A streaming encoder with no options.
type streamed struct{ client.Client }

func (r *streamed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	var buffer bytes.Buffer
	_ = json.MarshalEncode(jsontext.NewEncoder(&buffer), cm.Labels) // want "unstable-order warning"
	text := buffer.String()
	if cm.Data["value"] == text {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = text
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// gob never sorts.
type gobEncoded struct{ client.Client }

func (r *gobEncoded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	var buffer bytes.Buffer
	_ = gob.NewEncoder(&buffer).Encode(cm.Labels) // want "unstable-order warning"
	text := hex.EncodeToString(buffer.Bytes())
	if cm.Data["value"] == text {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = text
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The JSON is a string within a patch.
type quotedInPatch struct{ client.Client }

func (r *quotedInPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	data, _ := json.Marshal(cm.Labels) // want "unstable-order warning"
	patch, _ := json.Marshal(map[string]any{"data": map[string]string{"value": string(data)}})
	return ctrl.Result{}, r.Patch(ctx, cm, client.RawPatch(types.MergePatchType, patch))
}
