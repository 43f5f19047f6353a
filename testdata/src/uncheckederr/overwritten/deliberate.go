package overwritten

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A nil result is tested in place of the error.
func testsResult(ctx context.Context, c client.Client, name string) (*corev1.Secret, error) {
	secret, err := createNamed(ctx, c, name)
	if secret == nil {
		return nil, err
	}
	return secret, nil
}

func createNamed(ctx context.Context, c client.Client, name string) (*corev1.Secret, error) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}}
	if err := c.Create(ctx, secret); err != nil {
		return nil, err
	}
	return secret, nil
}

// An if statement's own err shadows on purpose, even if the log does not name it.
func logsWithoutError(ctx context.Context, c client.Client, w *v1.Widget) error {
	err := c.Get(ctx, client.ObjectKeyFromObject(w), w)
	w.Status.Ready = err == nil
	if err := c.Status().Update(ctx, w); err != nil {
		klog.Info("the status was not saved")
	}
	return err
}
