package emptypatch

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// One arm forgets its copy, and the change comes after the switch.
func Orphan(ctx context.Context, c client.Client, live client.Object) error {
	var next client.Object
	switch typed := live.(type) {
	case *corev1.Secret:
		next = typed.DeepCopy()
	case *corev1.Service:
		next = typed
	default:
		return errors.ErrUnsupported
	}
	next.SetAnnotations(map[string]string{"orphan": "yes"})
	return c.Patch(ctx, next, client.MergeFrom(live)) // want "empty-patch error: .*very object"
}

// The change is in the arm.
func Empty(ctx context.Context, c client.Client, live client.Object) error {
	var next client.Object
	switch typed := live.(type) {
	case *corev1.Secret:
		secret := typed.DeepCopy()
		secret.Data = nil
		next = secret
	case *corev1.ConfigMap:
		typed.Data = nil
		next = typed
	default:
		return errors.ErrUnsupported
	}
	return c.Patch(ctx, next, client.MergeFrom(live)) // want "empty-patch error: .*very object"
}

// Right: the arm without a copy has nothing to change.
func EmptySecrets(ctx context.Context, c client.Client, live client.Object) error {
	var next client.Object
	switch typed := live.(type) {
	case *corev1.Secret:
		secret := typed.DeepCopy()
		secret.Data = nil
		next = secret
	default:
		next = live
	}
	return c.Patch(ctx, next, client.MergeFrom(live))
}

// Right: the copy is taken whenever there is a change.
func OnDemand(ctx context.Context, c client.Client, live *corev1.Secret, wipe bool) error {
	next := live
	if wipe {
		next = live.DeepCopy()
	}
	if wipe {
		next.Data = nil
	}
	return c.Patch(ctx, next, client.MergeFrom(live))
}

// Right: the same, with the choice written as two arms.
func OnDemandInArms(ctx context.Context, c client.Client, live *corev1.Secret, wipe bool) error {
	var next *corev1.Secret
	if wipe {
		next = live.DeepCopy()
	} else {
		next = live
	}
	if wipe {
		next.Data = nil
	}
	return c.Patch(ctx, next, client.MergeFrom(live))
}

// The caller settles which arm runs, and hands over an item of a list.
func ReleaseAll(ctx context.Context, c client.Client, list *corev1.PodList) (err error) {
	for i := range list.Items {
		err = errors.Join(err, release(ctx, c, &list.Items[i]))
	}
	return err
}

func release(ctx context.Context, c client.Client, live client.Object) error {
	next := live.(*corev1.Pod)
	next.OwnerReferences = nil
	return c.Patch(ctx, next, client.MergeFrom(live)) // want "empty-patch error: .*very object"
}
