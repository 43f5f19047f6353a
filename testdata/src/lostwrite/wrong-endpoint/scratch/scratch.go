package scratch

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The image is chosen for this pass alone, and the Pod is built from it.
type scratch struct{ client.Client }

func (r *scratch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Spec.Image = os.Getenv("IMAGE")
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	pod.Spec.Containers = []corev1.Container{{Image: w.Spec.Image}}
	if err := r.Create(ctx, pod); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Nothing but the write could make use of the image.
type unused struct{ client.Client }

func (r *unused) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Spec.Image = os.Getenv("IMAGE")
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "wrong-endpoint"
}

type chartValues struct{ Replicas *int32 }

// The values share a pointer with the spec, and only they are meant.
type borrowed struct{ client.Client }

func (r *borrowed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	values := &chartValues{Replicas: w.Spec.Replicas}
	*values.Replicas = 2
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func prepare(w *v1.Widget) {
	w.Spec.Size = 3
	w.Status.Size = 3
}

// One function prepares the object for each of two writes.
type bothEndpoints struct{ client.Client }

func (r *bothEndpoints) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	forStatus := w.DeepCopy()
	prepare(forStatus)
	if err := r.Status().Patch(ctx, forStatus, client.MergeFrom(w)); err != nil {
		return ctrl.Result{}, err
	}
	forSpec := w.DeepCopy()
	prepare(forSpec)
	return ctrl.Result{}, r.Patch(ctx, forSpec, client.MergeFrom(w))
}

// upsert runs the function again after each write of the main resource, whose reply has replaced the status.
func upsert(ctx context.Context, c client.Client, object client.Object, mutate func()) error {
	err := c.Get(ctx, client.ObjectKeyFromObject(object), object)
	mutate()
	if err != nil {
		if err := c.Create(ctx, object); err != nil {
			return err
		}
		mutate()
		return c.Status().Update(ctx, object)
	}
	if err := c.Update(ctx, object); err != nil {
		return err
	}
	mutate()
	return c.Status().Update(ctx, object)
}

// The spec has been stored by the time that the function sets it again.
type upserted struct{ client.Client }

func (r *upserted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{ObjectMeta: metav1.ObjectMeta{Name: req.Name}}
	return ctrl.Result{}, upsert(ctx, r.Client, w, func() { w.Spec.Size = 3 })
}
