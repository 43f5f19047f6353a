package copies

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// A range statement copies each container.
func Ranged(ctx context.Context, c client.Client, d *appsv1.Deployment, image string) error {
	for _, container := range d.Spec.Template.Spec.Containers {
		if container.Name == "app" {
			container.Image = image // want "unsaved warning"
		}
	}
	return c.Update(ctx, d)
}

// Right: the copy is put back.
func PutBack(ctx context.Context, c client.Client, d *appsv1.Deployment, image string) error {
	for i, container := range d.Spec.Template.Spec.Containers {
		container.Image = image
		d.Spec.Template.Spec.Containers[i] = container
	}
	return c.Update(ctx, d)
}

func markReady(status v1.WidgetStatus) {
	status.Ready = true // want "unsaved warning"
}

// The helper is handed the status by value.
func ByValue(ctx context.Context, c client.Client, w *v1.Widget) error {
	markReady(w.Status)
	return c.Status().Update(ctx, w)
}

func note(status v1.WidgetStatus) { status.Settings["seen"] = "true" }

// Right: the copy shares its maps.
func SharedMap(ctx context.Context, c client.Client, w *v1.Widget) error {
	note(w.Status)
	return c.Status().Update(ctx, w)
}

// Right: the copy is scratch, and is read.
func Scratch(ctx context.Context, c client.Client, w *v1.Widget) error {
	spec := w.Spec
	spec.Paused = false
	w.Status.Message = fmt.Sprint(spec)
	return c.Status().Update(ctx, w)
}

// The copy is changed and compared, and the original is sent.
type original struct{ client.Client }

func (r *original) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *original) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	next := w.DeepCopy()
	next.Status.Ready = true // want "unsaved warning"
	if equality.Semantic.DeepEqual(w.Status, next.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Each round has a copy of its own, so the next cannot send it.
type inRounds struct{ client.Client }

func (r *inRounds) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *inRounds) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for range w.Spec.Targets {
		next := w.DeepCopy()
		next.Status.Ready = true // want "unsaved warning"
		if err := r.Status().Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Right: the copy only tells whether to make the change.
type trial struct{ client.Client }

func (r *trial) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *trial) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	next := w.DeepCopy()
	next.Status.Ready = true
	if equality.Semantic.DeepEqual(w.Status, next.Status) {
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The write between has a purpose of its own.
type labelled struct{ client.Client }

func (r *labelled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *labelled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	next := w.DeepCopy()
	next.Status.Ready = true // want "unsaved warning"
	base := client.MergeFrom(w.DeepCopy())
	w.Labels["managed"] = "true"
	if err := r.Patch(ctx, w, base); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The object is read again, and sent as it is.
type reread struct {
	client.Client
	widgets clientset.WidgetInterface
}

func (r *reread) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *reread) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true // want "unsaved warning"
	latest, err := r.widgets.Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil {
		return ctrl.Result{}, err
	}
	_, err = r.widgets.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	return ctrl.Result{}, err
}

// Right: the change is carried over.
type carried struct {
	client.Client
	widgets clientset.WidgetInterface
}

func (r *carried) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *carried) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	latest, err := r.widgets.Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil {
		return ctrl.Result{}, err
	}
	latest.Status = w.Status
	_, err = r.widgets.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	return ctrl.Result{}, err
}
