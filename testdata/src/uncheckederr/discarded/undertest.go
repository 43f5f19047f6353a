package discarded

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A file that only asks whether a test is running is production code.
func UnlessUnderTest(ctx context.Context, c client.Client, cm *corev1.ConfigMap) {
	if !testing.Testing() {
		c.Create(ctx, cm) // want "discarded error"
	}
}
