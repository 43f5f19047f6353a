package knative

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"knative.dev/pkg/controller"
	"knative.dev/pkg/reconciler"

	v1 "example.com/fixtures/api/v1"
)

// An event that is returned is recorded, and counts as success.
type event struct{ core corev1client.CoreV1Interface }

func (r *event) ReconcileKind(ctx context.Context, w *v1.Widget) reconciler.Event {
	settings, err := r.core.ConfigMaps(w.Namespace).Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	settings.Data = w.Spec.Settings
	if _, err := r.core.ConfigMaps(w.Namespace).Update(ctx, settings, metav1.UpdateOptions{}); err != nil { // want "unretried warning"
		return reconciler.NewEvent(corev1.EventTypeWarning, "Failed", "saving the settings: %w", err)
	}
	return nil
}

// Right: the work queue requeues a conflict even inside a permanent error.
type permanent struct{ core corev1client.CoreV1Interface }

func (r *permanent) ReconcileKind(ctx context.Context, w *v1.Widget) reconciler.Event {
	settings, err := r.core.ConfigMaps(w.Namespace).Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	settings.Data = w.Spec.Settings
	if _, err := r.core.ConfigMaps(w.Namespace).Update(ctx, settings, metav1.UpdateOptions{}); err != nil {
		return controller.NewPermanentError(err)
	}
	return nil
}

// It cannot see one that has been flattened.
type flattened struct{ core corev1client.CoreV1Interface }

func (r *flattened) ReconcileKind(ctx context.Context, w *v1.Widget) reconciler.Event {
	settings, err := r.core.ConfigMaps(w.Namespace).Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	settings.Data = w.Spec.Settings
	if _, err := r.core.ConfigMaps(w.Namespace).Update(ctx, settings, metav1.UpdateOptions{}); err != nil { // want "unretried warning"
		return controller.NewPermanentError(fmt.Errorf("saving the settings: %v", err))
	}
	return nil
}
