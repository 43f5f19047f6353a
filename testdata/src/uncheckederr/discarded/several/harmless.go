package several

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/fake"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The wrapped copy is thrown away, and the error itself is returned.
func Returned(ctx context.Context, c client.Client, m *corev1.ConfigMap) error {
	if err := c.Create(ctx, m); err != nil {
		_ = fmt.Errorf("create: %w", err)
		return err
	}
	return nil
}

// No server is behind a fake.
func Seeded(ctx context.Context, node *corev1.Node) kubernetes.Interface {
	c := fake.NewClientset()
	_, _ = c.CoreV1().Nodes().Create(ctx, node, metav1.CreateOptions{})
	return c
}
