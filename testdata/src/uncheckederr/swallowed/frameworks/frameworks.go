package frameworks

import (
	"context"
	"fmt"

	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/resource/resourceapply"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/klog/v2"
	"knative.dev/pkg/reconciler"

	v1 "example.com/fixtures/api/v1"
)

type manifests struct {
	clients *resourceapply.ClientHolder
	assets  resourceapply.AssetFunc
}

// The errors in the results are only logged.
func (m *manifests) Sync(ctx context.Context, pass factory.SyncContext) error {
	for _, result := range resourceapply.ApplyDirectly(ctx, m.clients, pass.Recorder(), nil, m.assets, "role.yaml") { // want "swallowed warning"
		if result.Error != nil {
			klog.Error(result.Error)
		}
	}
	return nil
}

// A bare event is recorded, and counts as success.
type bare struct {
	maps corev1client.ConfigMapInterface
}

func (r *bare) ReconcileKind(ctx context.Context, w *v1.Widget) reconciler.Event {
	if _, err := r.maps.Create(ctx, &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil { // want "swallowed warning"
		return reconciler.NewEvent(corev1.EventTypeWarning, "Failed", "no settings for %s", w.Name)
	}
	return nil
}

// Right: an event that is wrapped is returned to the work queue too.
type wrapped struct {
	maps corev1client.ConfigMapInterface
}

func (r *wrapped) ReconcileKind(ctx context.Context, w *v1.Widget) reconciler.Event {
	if _, err := r.maps.Create(ctx, &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("%w", reconciler.NewEvent(corev1.EventTypeWarning, "Failed", "no settings: %v", err))
	}
	return nil
}
