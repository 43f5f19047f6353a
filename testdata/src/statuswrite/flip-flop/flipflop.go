package flipflop

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/statuswrite/flip-flop/phase"
)

// Every pass writes "Working", then "Done".
type twice struct{ client.Client }

func (r *twice) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Working"
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Done"
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "flip-flop error"
}

func (r *twice) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A guard on each write does not help: each undoes the other.
type guarded struct{ client.Client }

func (r *guarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase != "Working" {
		w.Status.Phase = "Working"
		if err := r.Status().Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	if w.Status.Phase != "Done" {
		w.Status.Phase = "Done"
		return ctrl.Result{}, r.Status().Update(ctx, w) // want "flip-flop error"
	}
	return ctrl.Result{}, nil
}

func (r *guarded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A condition is written Unknown, then True.
type condition struct{ client.Client }

func (r *condition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionUnknown, Reason: "Working"})
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "flip-flop error"
}

func (r *condition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Through a patch helper in another package, which ends in a generic function.
type acrossPackages struct{ client.Client }

func (r *acrossPackages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := phase.Set(ctx, r.Client, w, "Working"); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, phase.Set(ctx, r.Client, w, "Done") // want "flip-flop error"
}

func (r *acrossPackages) SetupWithManager(mgr ctrl.Manager) error {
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
	w.Status.Ready = false
	w, err = c.api.Widgets(key.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	w.Status.Ready = true
	_, err = c.api.Widgets(key.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "flip-flop error"
	return err
}

// With filtered events it is a note.
type filtered struct{ client.Client }

func (r *filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Working"
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Done"
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "flip-flop note"
}

func (r *filtered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// Right: assigned twice before one write.
type oneWrite struct{ client.Client }

func (r *oneWrite) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Working"
	w.Status.Size = w.Spec.Size
	w.Status.Phase = "Done"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *oneWrite) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the first write only initialises.
type initialised struct{ client.Client }

func (r *initialised) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "" {
		if err := phase.Set(ctx, r.Client, w, "Working"); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, phase.Set(ctx, r.Client, w, "Done")
}

func (r *initialised) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: both are written only for a new generation.
type newGeneration struct{ client.Client }

func (r *newGeneration) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.ObservedGeneration == w.Generation {
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Working"
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase, w.Status.ObservedGeneration = "Done", w.Generation
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *newGeneration) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: exclusive branches.
type exclusive struct{ client.Client }

func (r *exclusive) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused {
		return ctrl.Result{}, phase.Set(ctx, r.Client, w, "Paused")
	}
	return ctrl.Result{}, phase.Set(ctx, r.Client, w, "Done")
}

func (r *exclusive) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: two different conditions.
type twoConditions struct{ client.Client }

func (r *twoConditions) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Degraded", Status: metav1.ConditionFalse, Reason: "Done"})
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *twoConditions) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: two different objects.
type twoObjects struct{ client.Client }

func (r *twoObjects) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	parent := &v1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "parent"}, parent); err != nil {
		return ctrl.Result{}, err
	}
	if err := phase.Set(ctx, r.Client, parent, "Working"); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, phase.Set(ctx, r.Client, w, "Done")
}

func (r *twoObjects) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
