package copies

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Right: a Secret that was read has no StringData.
func Mirror(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var source corev1.Secret
	if err := c.Get(ctx, key, &source); err != nil {
		return err
	}
	mirror := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "mirror", Name: key.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, c, mirror, func() error {
		mirror.Data = source.Data
		mirror.StringData = source.StringData
		return nil
	})
	return err
}

func Build(ctx context.Context, c client.Client, key client.ObjectKey) error {
	source := corev1.Secret{StringData: map[string]string{"name": key.Name}}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "mirror", Name: key.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, c, secret, func() error { // want "defaulted-guard warning: .*StringData"
		secret.StringData = source.StringData
		return nil
	})
	return err
}

// Right: nor has a copy of what is made from it.
func MirrorCopy(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var source corev1.Secret
	if err := c.Get(ctx, key, &source); err != nil {
		return err
	}
	mirror := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "mirror", Name: key.Name}, StringData: source.StringData}
	desired := mirror.DeepCopy()
	_, err := ctrl.CreateOrUpdate(ctx, c, mirror, func() error {
		mirror.StringData = desired.StringData
		return nil
	})
	return err
}
