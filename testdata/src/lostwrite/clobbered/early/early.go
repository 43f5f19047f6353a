package early

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

func settings(w *v1.Widget) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Data: map[string]string{"image": w.Spec.Image}}
}

// The desired object is handed in, and the function does nothing.
func Desired(ctx context.Context, c client.Client, w *v1.Widget) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, settings(w), func() error { return nil }) // want "clobbered warning"
	return err
}

// Right: the function sets the data again.
func SetAgain(ctx context.Context, c client.Client, w *v1.Widget) error {
	cm := settings(w)
	data := cm.Data
	_, err := controllerutil.CreateOrPatch(ctx, c, cm, func() error {
		cm.Data = data
		return nil
	})
	return err
}

// Right: the values never change, and are stored at creation.
func Initial(ctx context.Context, c client.Client, w *v1.Widget) error {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name}, Data: map[string]string{"owner": w.Name, "mode": "auto"}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, cm, func() error { return controllerutil.SetControllerReference(w, cm, c.Scheme()) })
	return err
}

// A Job's spec is set once.
func Once(ctx context.Context, c client.Client, w *v1.Widget) error {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	job.Spec.Template.Spec.Containers = []corev1.Container{{Image: w.Spec.Image}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, job, func() error { return nil }) // want "clobbered note"
	return err
}
