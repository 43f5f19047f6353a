package unsaved

import (
	"context"
	"errors"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"knative.dev/pkg/reconciler"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/lostwrite/unsaved/mark"
)

// A failure condition is set just before a return that skips the status write.
type condition struct{ client.Client }

func (r *condition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Failed"}) // want "unsaved warning"
		return ctrl.Result{}, err
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The same, with the change in another package and through a generic function.
type acrossPackages struct{ client.Client }

func (r *acrossPackages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Image == "" {
		mark.Failed(w, "no image") // want "unsaved warning"
		return ctrl.Result{}, errors.New("no image")
	}
	w.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The change comes after the write.
type afterWrite struct{ client.Client }

func (r *afterWrite) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Running"
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = true // want "unsaved warning"
	return ctrl.Result{}, nil
}

// One object is changed and another is sent.
type otherSent struct {
	api    clientset.Interface
	lister clientset.WidgetLister
	queue  workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

func (c *otherSent) Run(ctx context.Context, informer clientset.WidgetInformer) error {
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

func (c *otherSent) processNextItem(ctx context.Context) bool {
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

func (c *otherSent) sync(ctx context.Context, key cache.ObjectName) error {
	cached, err := c.lister.Widgets(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	w := cached.DeepCopy()
	w.Status.Ready = true // want "unsaved warning"
	_, err = c.api.Widgets(key.Namespace).UpdateStatus(ctx, cached, metav1.UpdateOptions{})
	return err
}

// Right: a deferred write.
type deferred struct{ client.Client }

func (r *deferred) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() { err = errors.Join(err, r.Status().Update(ctx, w)) }()
	if w.Spec.Image == "" {
		mark.Failed(w, "no image")
		return ctrl.Result{}, errors.New("no image")
	}
	w.Status.Phase = "Running"
	return ctrl.Result{}, nil
}

// Right: a deferred patch helper.
type patchHelper struct{ client.Client }

func (r *patchHelper) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper, err := patch.NewHelper(w, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, w)) }()
	w.Status.Phase = "Running"
	return ctrl.Result{}, nil
}

// Right: the caller writes.
type callerWrites struct{ client.Client }

func (r *callerWrites) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.sync(w)
	return ctrl.Result{}, errors.Join(err, r.Status().Update(ctx, w))
}

func (r *callerWrites) sync(w *v1.Widget) error {
	if w.Spec.Image == "" {
		w.Status.Phase = "Failed"
		return errors.New("no image")
	}
	w.Status.Phase = "Running"
	return nil
}

// Right: the object is returned to a caller that may write it.
func Prepared(ctx context.Context, widgets clientset.WidgetInterface) (*v1.Widget, error) {
	w, err := widgets.Get(ctx, "main", metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	w.Status.Phase = "Pending"
	return w, nil
}

// Right: defaulting in memory.
type defaulting struct{ client.Client }

func (r *defaulting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Image == "" {
		w.Spec.Image = "example.com/widget"
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Data: map[string]string{"image": w.Spec.Image}})
}

// Right: a scratch copy, made to be compared.
type scratch struct{ client.Client }

func (r *scratch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.DeepCopy()
	before.Status.LastSync = nil
	w.Status.Size = w.Spec.Size
	after := w.DeepCopy()
	after.Status.LastSync = nil
	if reflect.DeepEqual(before.Status, after.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the write is skipped only when nothing changed.
type guarded struct{ client.Client }

func (r *guarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"}) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: knative saves the status after ReconcileKind.
type knative struct{}

func (knative) ReconcileKind(_ context.Context, w *v1.Widget) reconciler.Event {
	w.Status.Ready = true
	return nil
}
