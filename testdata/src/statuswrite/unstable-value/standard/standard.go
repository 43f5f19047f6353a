package standard

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"os"
	"uuid"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A new UUID on every reconcile.
type freshID struct{ client.Client }

func (r *freshID) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	id := uuid.New().String()
	if cm.Data["value"] == id {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = id // want "unstable-value"
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// A parsed UUID is stable.
type parsedID struct{ client.Client }

func (r *parsedID) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	id := uuid.MustParse(cm.Labels["id"]).String()
	if cm.Data["value"] == id {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = id
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// A generated key is random whichever reader is passed.
type freshKey struct{ client.Client }

func (r *freshKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	key, _, _ := ed25519.GenerateKey(nil)
	text := hex.EncodeToString(key)
	if cm.Data["value"] == text {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = text // want "unstable-value"
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// A key from a stored seed is stable.
type derivedKey struct{ client.Client }

func (r *derivedKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	text := hex.EncodeToString(ed25519.NewKeyFromSeed(cm.BinaryData["seed"]))
	if cm.Data["value"] == text {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = text
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

// The environment is stable.
type environment struct{ client.Client }

func (r *environment) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	region := os.Getenv("REGION")
	if cm.Data["value"] == region {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(cm.DeepCopy())
	cm.Data["value"] = region
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}
