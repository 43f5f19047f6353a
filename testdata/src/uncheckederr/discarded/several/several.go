package several

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func ensure(ctx context.Context, c client.Client, m *corev1.ConfigMap, exists bool) error {
	if exists {
		return c.Update(ctx, m)
	}
	return c.Create(ctx, m)
}

// Which of the two requests is sent is not known, so the message names neither.
func Ensure(ctx context.Context, c client.Client, m *corev1.ConfigMap, exists bool) {
	ensure(ctx, c, m, exists) // want "discarded error: .*a failed write of the ConfigMap goes unnoticed"
}
