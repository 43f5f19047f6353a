package kinds

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The status endpoint of a VolumeAttachment drops metadata.
func Attachment(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &storagev1.VolumeAttachment{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	o.Labels = map[string]string{"checked": "yes"}
	return c.Status().Update(ctx, o) // want "wrong-endpoint error"
}

// Right: that of a PersistentVolume stores it.
func Volume(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &corev1.PersistentVolume{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	o.Labels = map[string]string{"checked": "yes"}
	return c.Status().Update(ctx, o)
}
