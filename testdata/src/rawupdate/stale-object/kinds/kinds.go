package kinds

import (
	"context"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The server refuses a webhook configuration that has no resourceVersion.
func Hooks(ctx context.Context, c client.Client, hooks []admissionv1.MutatingWebhook) error {
	return c.Update(ctx, &admissionv1.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "sidecars"}, Webhooks: hooks}) // want "stale-object error"
}

// So it does a CSIDriver.
func Driver(ctx context.Context, c client.Client) error {
	driver := &storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: "disks"}}
	driver.Spec.RequiresRepublish = new(true)
	return c.Update(ctx, driver) // want "stale-object error"
}

// Right: a StorageClass, of the same group, is overwritten.
func Class(ctx context.Context, c client.Client) error {
	class := &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: "disks"}}
	class.AllowVolumeExpansion = new(true)
	return c.Update(ctx, class)
}
