package recreate

import (
	"context"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/defaulted-guard/build"
)

// A Job is replaced whenever its template differs.
func Job(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &batchv1.Job{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &batchv1.Job{Spec: batchv1.JobSpec{Template: build.Deployment(w).Spec.Template}}
	if equality.Semantic.DeepEqual(live.Spec.Template, desired.Spec.Template) { // want "defaulted-guard warning: .*restart its workload"
		return nil
	}
	if err := c.Delete(ctx, live); err != nil {
		return err
	}
	return c.Create(ctx, desired)
}

// Right: only the image counts.
func Image(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &batchv1.Job{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &batchv1.Job{Spec: batchv1.JobSpec{Template: build.Deployment(w).Spec.Template}}
	if live.Spec.Template.Spec.Containers[0].Image == w.Spec.Image {
		return nil
	}
	if err := c.Delete(ctx, live); err != nil {
		return err
	}
	return c.Create(ctx, desired)
}

// The next pass creates the Pod, through a typed client.
func Pod(ctx context.Context, pods corev1client.PodInterface, w *v1.Widget) error {
	desired := &corev1.Pod{Spec: build.Deployment(w).Spec.Template.Spec}
	live, err := pods.Get(ctx, w.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		_, err = pods.Create(ctx, desired, metav1.CreateOptions{})
		return err
	}
	if err != nil || !isOutdated(live, desired) {
		return err
	}
	return pods.Delete(ctx, w.Name, metav1.DeleteOptions{})
}

func isOutdated(live, desired *corev1.Pod) bool {
	return live.Labels["app"] != desired.Labels["app"] || cmp.Diff(live.Spec.Containers, desired.Spec.Containers) != "" // want "defaulted-guard warning: .*restart its workload"
}

// Right: a difference keeps the Job from being deleted.
func Spared(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &batchv1.Job{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &batchv1.Job{Spec: batchv1.JobSpec{Template: build.Deployment(w).Spec.Template}}
	if !equality.Semantic.DeepEqual(live.Spec.Template, desired.Spec.Template) {
		return nil
	}
	if err := c.Delete(ctx, live); err != nil {
		return err
	}
	return c.Create(ctx, desired)
}

// The Job is replaced only for other labels, so it is the Update that every pass sends.
func Either(ctx context.Context, c client.Client, w *v1.Widget) error {
	live := &batchv1.Job{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	desired := &batchv1.Job{Spec: batchv1.JobSpec{Template: build.Deployment(w).Spec.Template}}
	if equality.Semantic.DeepEqual(live.Spec.Template, desired.Spec.Template) { // want "defaulted-guard warning: .*Update sends a request"
		return nil
	}
	if hasOtherLabels(live, desired) {
		if err := c.Delete(ctx, live); err != nil {
			return err
		}
		return c.Create(ctx, desired)
	}
	live.Spec.Template = desired.Spec.Template
	return c.Update(ctx, live)
}

func hasOtherLabels(live, desired *batchv1.Job) bool {
	return !equality.Semantic.DeepEqual(live.Spec.Template.Labels, desired.Spec.Template.Labels)
}
