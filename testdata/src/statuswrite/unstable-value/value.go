package unstablevalue

import (
	"context"
	"math/rand"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/uuid"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/statuswrite/unstable-value/stamp"
)

// The clock at full precision never settles.
type clock struct{ client.Client }

func (r *clock) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = "synced at " + time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *clock) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Nor does a counter.
type counter struct{ client.Client }

func (r *counter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Count++ // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *counter) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Nor a random value, through a patch.
type random struct{ client.Client }

func (r *random) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Hash = string(uuid.NewUUID()) // want "unstable-value error"
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

func (r *random) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Nor the clock through an apply of an owned kind.
type applied struct{ client.Client }

func (r *applied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cm := corev1ac.ConfigMap(w.Name, w.Namespace).WithData(map[string]string{"at": time.Now().Format(time.RFC3339Nano)}) // want "unstable-value error"
	return ctrl.Result{}, r.Apply(ctx, cm, client.FieldOwner("widgets"), client.ForceOwnership)
}

func (r *applied) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// A comparison does not help when it includes the value.
type compared struct{ client.Client }

func (r *compared) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.Status.DeepCopy()
	w.Status.Count = time.Now().UnixNano() // want "unstable-value error"
	if equality.Semantic.DeepEqual(before, &w.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *compared) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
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
	w.Status.Count = rand.Int63() // want "unstable-value error"
	_, err = c.api.Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

// A one-second timestamp settles when passes are fast.
type timestamp struct{ client.Client }

func (r *timestamp) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	now := metav1.Now()
	w.Status.LastSync = &now // want "unstable-value warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *timestamp) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The same, set in another package through a generic function.
type acrossPackages struct{ client.Client }

func (r *acrossPackages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	stamp.Touch(w) // want "unstable-value warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *acrossPackages) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Flipping a condition in memory renews its time.
type flipped struct{ client.Client }

func (r *flipped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionUnknown, Reason: "Working"})
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"}) // want "unstable-value warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *flipped) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// So does clearing the list first.
type cleared struct{ client.Client }

func (r *cleared) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Conditions = nil
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"}) // want "unstable-value warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *cleared) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// With no registration, the watch is assumed, so it is a note. The missing no-op check still fails.
type unregistered struct{ client.Client }

func (r *unregistered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Count++ // want "unstable-value note"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: set on a transition.
type transition struct{ client.Client }

func (r *transition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase != "Running" {
		w.Status.Phase = "Running"
		stamp.Touch(w)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *transition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: set once.
type once struct{ client.Client }

func (r *once) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.LastSync == nil {
		w.Status.LastSync = ptr.To(metav1.Now())
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *once) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: set after a real difference.
type afterDifference struct{ client.Client }

func (r *afterDifference) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.Status.DeepCopy()
	w.Status.Size = w.Spec.Size
	if equality.Semantic.DeepEqual(before, &w.Status) {
		return ctrl.Result{}, nil
	}
	w.Status.Count++
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *afterDifference) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: set once a period has elapsed.
type periodic struct{ client.Client }

func (r *periodic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.LastSync != nil && time.Since(w.Status.LastSync.Time) < time.Hour {
		return ctrl.Result{}, nil
	}
	stamp.Touch(w)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *periodic) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the library's helper keeps the old time.
type condition struct{ client.Client }

func (r *condition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{
		Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done", LastTransitionTime: metav1.Now(),
	})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *condition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: so does the project's.
type ownCondition struct{ client.Client }

func (r *ownCondition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	stamp.SetCondition(w, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, LastTransitionTime: metav1.Now()})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *ownCondition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the event is filtered.
type filtered struct{ client.Client }

func (r *filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Count++
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *filtered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// Right: the kind is not watched.
type unwatched struct{ client.Client }

func (r *unwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "heartbeat"}, cm); err != nil {
		return ctrl.Result{}, err
	}
	cm.Data = map[string]string{w.Name: time.Now().String()}
	return ctrl.Result{}, r.Update(ctx, cm)
}

func (r *unwatched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the clock reaches only a log.
type timed struct{ client.Client }

func (r *timed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	start := time.Now()
	w.Status.Ready = true
	err := r.Status().Update(ctx, w)
	klog.InfoS("synced", "took", time.Since(start))
	return ctrl.Result{}, err
}

func (r *timed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
