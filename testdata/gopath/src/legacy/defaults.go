package legacy

import (
	"context"
	"reflect"

	storagev1beta1 "k8s.io/api/storage/v1beta1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The desired spec sets each field that this API library declares. Later defaults are dropped in decoding.
func ensureFullDriver(ctx context.Context, c client.Client, key types.NamespacedName, isEnabled bool) error {
	live := &storagev1beta1.CSIDriver{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := storagev1beta1.CSIDriverSpec{AttachRequired: &isEnabled, PodInfoOnMount: &isEnabled}
	if reflect.DeepEqual(live.Spec, desired) {
		return nil
	}
	live.Spec = desired
	return c.Update(ctx, live) // want "plain"
}

// The desired spec lacks a default whose field is declared.
func ensurePartialDriver(ctx context.Context, c client.Client, key types.NamespacedName, isEnabled bool) error {
	live := &storagev1beta1.CSIDriver{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	desired := storagev1beta1.CSIDriverSpec{AttachRequired: &isEnabled}
	if reflect.DeepEqual(live.Spec, desired) { // want "defaulted-guard .*PodInfoOnMount"
		return nil
	}
	live.Spec = desired
	return c.Update(ctx, live) // want "plain"
}
