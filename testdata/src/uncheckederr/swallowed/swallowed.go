package swallowed

import (
	"context"
	"errors"
	"time"

	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/resource/resourceapply"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"knative.dev/pkg/reconciler"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/uncheckederr/swallowed/status"
)

// Only logged.
type logged struct{ client.Client }

func (r *logged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	if err := r.Status().Update(ctx, w); err != nil { // want "swallowed warning"
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// Only recorded in an event.
type recorded struct {
	client.Client
	recorder record.EventRecorder
}

func (r *recorded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil { // want "swallowed warning"
		r.recorder.Event(w, corev1.EventTypeWarning, "CreateFailed", err.Error())
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Logged in a helper that returns nothing.
type inHelper struct{ client.Client }

func (r *inHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.markReady(ctx, w)
	return ctrl.Result{}, nil
}

func (r *inHelper) markReady(ctx context.Context, w *v1.Widget) {
	w.Status.Ready = true
	if err := r.Status().Update(ctx, w); err != nil { // want "swallowed warning"
		klog.ErrorS(err, "write failed")
	}
}

// Logged in a deferred patch.
type deferred struct{ client.Client }

func (r *deferred) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	defer func() {
		if err := r.Status().Patch(ctx, w, base); err != nil { // want "swallowed warning"
			klog.ErrorS(err, "write failed")
		}
	}()
	w.Status.Ready = true
	return ctrl.Result{}, nil
}

// The write is in a generic function in another package.
type acrossPackages struct{ client.Client }

func (r *acrossPackages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	if err := status.Save(ctx, r.Client, w); err != nil { // want "swallowed warning"
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// A hand-written queue hears of no failure.
type handWritten struct {
	api    clientset.Interface
	lister clientset.WidgetLister
	queue  workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

func (c *handWritten) Run(ctx context.Context, informer clientset.WidgetInformer) error {
	enqueue := func(obj any) { c.queue.Add(cache.MetaObjectToName(obj.(*v1.Widget))) }
	_, err := informer.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    enqueue,
		UpdateFunc: func(_, obj any) { enqueue(obj) },
	})
	if err != nil {
		return err
	}
	for c.processNextItem(ctx) {
	}
	return nil
}

func (c *handWritten) processNextItem(ctx context.Context) bool {
	key, quit := c.queue.Get()
	if quit {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil {
		utilruntime.HandleError(err)
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

func (c *handWritten) sync(ctx context.Context, key cache.ObjectName) error {
	cached, err := c.lister.Widgets(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	w := cached.DeepCopy()
	w.Status.Ready = true
	if _, err := c.api.Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{}); err != nil { // want "swallowed warning"
		utilruntime.HandleError(err)
	}
	return nil
}

// Nor does library-go's.
type operator struct{ core corev1client.CoreV1Interface }

func (o *operator) sync(ctx context.Context, syncCtx factory.SyncContext) error {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: "token"}}
	if _, _, err := resourceapply.ApplySecret(ctx, o.core, syncCtx.Recorder(), secret); err != nil { // want "swallowed warning"
		syncCtx.Recorder().Warningf("ApplyFailed", "%v", err)
	}
	return nil
}

// Nor knative's.
type knative struct{ cs kubernetes.Interface }

func (k *knative) ReconcileKind(ctx context.Context, w *v1.Widget) reconciler.Event {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := k.cs.CoreV1().ConfigMaps(w.Namespace).Create(ctx, cm, metav1.CreateOptions{}); err != nil { // want "swallowed warning"
		klog.ErrorS(err, "write failed")
	}
	return nil
}

// For a Delete or an Event it is a note.
type minor struct{ client.Client }

func (r *minor) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Delete(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil { // want "swallowed note"
		klog.ErrorS(err, "write failed")
	}
	if err := r.Create(ctx, &corev1.Event{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil { // want "swallowed note"
		klog.ErrorS(err, "write failed")
	}
	return ctrl.Result{}, nil
}

// Right: logged and returned.
type returned struct{ client.Client }

func (r *returned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(ctx, w); err != nil {
		klog.ErrorS(err, "write failed")
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// Right: a requeue.
type requeued struct{ client.Client }

func (r *requeued) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(ctx, w); err != nil {
		klog.ErrorS(err, "write failed")
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

// Right: an enqueue.
type enqueued struct {
	client.Client
	queue workqueue.TypedRateLimitingInterface[ctrl.Request]
}

func (r *enqueued) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(ctx, w); err != nil {
		klog.ErrorS(err, "write failed")
		r.queue.AddRateLimited(req)
	}
	return ctrl.Result{}, nil
}

// Right: the error is collected.
type collected struct{ client.Client }

func (r *collected) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var errs []error
	for _, name := range w.Spec.Targets {
		if err := r.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}); err != nil {
			klog.ErrorS(err, "write failed")
			errs = append(errs, err)
		}
	}
	return ctrl.Result{}, utilerrors.NewAggregate(errs)
}

// Right: a branch for one particular error.
type notFound struct{ client.Client }

func (r *notFound) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Update(ctx, w)
	if apierrors.IsNotFound(err) {
		klog.InfoS("already gone", "err", err)
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

// Right: the same with errors.As.
type particular struct{ client.Client }

func (r *particular) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Update(ctx, w)
	var noKind *meta.NoKindMatchError
	if errors.As(err, &noKind) {
		klog.InfoS("not installed", "err", err)
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

// Right: a fatal call behind a helper ends the path.
type fatal struct{ client.Client }

func (r *fatal) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(ctx, w); err != nil {
		die(err)
	}
	return ctrl.Result{}, nil
}

func die(err error) { klog.Fatal(err) }

// Right: a timer loop tries again by itself.
func Heartbeat(ctx context.Context, c client.Client, key client.ObjectKey) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		w := &v1.Widget{}
		if c.Get(ctx, key, w) != nil {
			return
		}
		w.Status.Ready = true
		if err := c.Status().Update(ctx, w); err != nil {
			klog.ErrorS(err, "write failed")
		}
	}, time.Minute)
}
