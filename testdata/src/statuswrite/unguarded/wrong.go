package unguarded

import (
	"context"
	"errors"

	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/events"
	"github.com/rancher/wrangler/v3/pkg/generic"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	otherv1 "example.com/fixtures/api/other/v1"
	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/statuswrite/unguarded/status"
)

// The status of the watched kind is written on every pass.
type everyPass struct{ client.Client }

func (r *everyPass) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}

func (r *everyPass) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// With no registration in sight, it watches the kind that it fetches.
type unregistered struct{ client.Client }

func (r *unregistered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}

// Or the kind that it is handed.
type handed struct{ client.Client }

func (r *handed) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}

// An owned kind is watched too.
type owned struct{ client.Client }

func (r *owned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	cm.Data = w.Spec.Settings
	return ctrl.Result{}, r.Update(ctx, cm) // want "unguarded warning"
}

func (r *owned) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// A locked patch costs as much as an Update.
type lockedPatch struct{ client.Client }

func (r *lockedPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFromWithOptions(w.DeepCopy(), client.MergeFromWithOptimisticLock{})
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Patch(ctx, w, base) // want "unguarded warning"
}

// Tests of deletion and of an unrelated field are no guards.
type unrelated struct{ client.Client }

func (r *unrelated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() || w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}

// Nor is a retry.
type retried struct{ client.Client }

func (r *retried) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := r.Get(ctx, req.NamespacedName, w); err != nil {
			return err
		}
		w.Status.Ready = true
		return r.Status().Update(ctx, w) // want "unguarded warning"
	})
}

// A changed flag that nobody reads.
type flagIgnored struct{ client.Client }

func (r *flagIgnored) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}

// In a deferred call.
type deferred struct{ client.Client }

func (r *deferred) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		err = errors.Join(err, r.Status().Update(ctx, w)) // want "unguarded warning"
	}()
	w.Status.Ready = true
	return ctrl.Result{}, nil
}

// In a generic function in another package.
type acrossPackages struct{ client.Client }

func (r *acrossPackages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, status.Save(ctx, r.Client, w) // want "unguarded warning"
}

// This predicate lets the controller's own writes through.
type weakFilter struct{ client.Client }

func (r *weakFilter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}

func (r *weakFilter) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.ResourceVersionChangedPredicate{})).Complete(r)
}

// A watch added without the builder.
type lowLevel struct{ client.Client }

func (r *lowLevel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded warning"
}

func (r *lowLevel) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("widget", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return c.Watch(source.Kind(mgr.GetCache(), &v1.Widget{}, &handler.TypedEnqueueRequestForObject[*v1.Widget]{}))
}

// A hand-written queue.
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
	_, err = c.api.Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "unguarded warning"
	return err
}

// library-go's factory.
type operator struct{ widgets clientset.WidgetInterface }

func (o *operator) sync(ctx context.Context, _ factory.SyncContext) error {
	w, err := o.widgets.Get(ctx, "cluster", metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Status.Ready = true
	_, err = o.widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "unguarded warning"
	return err
}

func NewOperator(o *operator, informer clientset.WidgetInformer, recorder events.Recorder) factory.Controller {
	return factory.New().WithSync(o.sync).WithInformers(informer.Informer()).ToController("operator", recorder)
}

// wrangler's OnChange.
func Register(ctx context.Context, widgets generic.ControllerInterface[*v1.Widget, *v1.WidgetList]) {
	widgets.OnChange(ctx, "ready", func(_ string, cached *v1.Widget) (*v1.Widget, error) {
		w := cached.DeepCopy()
		w.Status.Ready = true
		return widgets.UpdateStatus(w) // want "unguarded warning"
	})
}

// An unlocked patch is a note.
type unlockedPatch struct{ client.Client }

func (r *unlockedPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Patch(ctx, w, base) // want "unguarded note"
}

// So is a filtered event.
type filtered struct{ client.Client }

func (r *filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded note"
}

func (r *filtered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// A filter for all watches.
type filteredAll struct{ client.Client }

func (r *filteredAll) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded note"
}

func (r *filteredAll) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// So is a kind that is not watched.
type unwatched struct{ client.Client }

func (r *unwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "settings"}, cm); err != nil {
		return ctrl.Result{}, err
	}
	cm.Data = w.Spec.Settings
	return ctrl.Result{}, r.Update(ctx, cm) // want "unguarded note"
}

func (r *unwatched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A kind of the same name in another group is not the watched one.
type namesake struct{ client.Client }

func (r *namesake) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	other := &otherv1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Name: "cluster"}, other); err != nil {
		return ctrl.Result{}, err
	}
	other.Status.Phase = w.Spec.Image
	return ctrl.Result{}, r.Status().Update(ctx, other) // want "unguarded note"
}

func (r *namesake) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
