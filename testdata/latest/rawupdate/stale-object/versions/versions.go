package versions

import (
	"context"

	resourcev1 "k8s.io/api/resource/v1"
	resourcev1beta2 "k8s.io/api/resource/v1beta2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A DeviceTaintRule of v1 needs a resourceVersion.
func replaceRule(ctx context.Context, c client.Client) error {
	rule := &resourcev1.DeviceTaintRule{ObjectMeta: metav1.ObjectMeta{Name: "maintenance"}}
	return c.Update(ctx, rule) // want "stale-object"
}

// One of v1beta2 does not.
func replaceBetaRule(ctx context.Context, c client.Client) error {
	rule := &resourcev1beta2.DeviceTaintRule{ObjectMeta: metav1.ObjectMeta{Name: "maintenance"}}
	return c.Update(ctx, rule)
}
