package phases

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

func publish(ctx context.Context, c client.Client, name string) error {
	return c.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}})
}

// The phase moves on only after the Delete.
type holdsPhase struct{ client.Client }

func (r *holdsPhase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Delete(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}); err != nil { // want "swallowed warning"
		klog.Error(err)
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Drained"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// So does the finalizer.
type holdsFinalizer struct{ client.Client }

func (r *holdsFinalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.Delete(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}); err != nil { // want "swallowed warning"
		klog.Error(err)
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(w, "example.com/drain")
	return ctrl.Result{}, r.Update(ctx, w)
}

// The phase moves on in any case.
type tidies struct{ client.Client }

func (r *tidies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Delete(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}); err != nil { // want "swallowed note"
		klog.Error(err)
	}
	w.Status.Phase = "Drained"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the failure sets a phase, and to save it brings another pass.
type failsToPhase struct{ client.Client }

func (r *failsToPhase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Published"
	if err := publish(ctx, r.Client, w.Name); err != nil {
		w.Status.Phase = "Failed"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// That phase is not saved.
type phaseUnsaved struct{ client.Client }

func (r *phaseUnsaved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if err := publish(ctx, r.Client, w.Name); err != nil { // want "swallowed warning"
		w.Status.Phase = "Failed"
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Published"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Every error has been retried.
type patient struct{ client.Client }

func (r *patient) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	always := func(error) bool { return true }
	if err := retry.OnError(retry.DefaultBackoff, always, func() error { return publish(ctx, r.Client, w.Name) }); err != nil { // want "swallowed note"
		klog.Error(err)
	}
	return ctrl.Result{}, nil
}

// Only some objects get another pass.
type sometimesPolls struct{ client.Client }

func (r *sometimesPolls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var period time.Duration
	if w.Spec.Size > 0 {
		period = time.Minute
	}
	if err := publish(ctx, r.Client, w.Name); err != nil { // want "swallowed warning"
		klog.Error(err)
	}
	return ctrl.Result{RequeueAfter: period}, nil
}

// Right: all do.
type alwaysPolls struct{ client.Client }

func (r *alwaysPolls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	period := time.Hour
	if w.Spec.Size > 0 {
		period = time.Minute
	}
	if err := publish(ctx, r.Client, w.Name); err != nil {
		klog.Error(err)
	}
	return ctrl.Result{RequeueAfter: period}, nil
}

type Backlog interface {
	Take() string
	Postpone(name string)
}

// Right: the item goes back to where it came from.
func Work(ctx context.Context, c client.Client, queue workqueue.TypedInterface[string], backlog Backlog) {
	tick, _ := queue.Get()
	defer queue.Done(tick)
	name := backlog.Take()
	if err := publish(ctx, c, name); err != nil {
		backlog.Postpone(name)
	}
}
