package plain

import (
	"context"
	"errors"
	"time"

	"github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/resource/resourceapply"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
	"knative.dev/pkg/reconciler"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	otherv1 "example.com/fixtures/api/other/v1"
	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/rawupdate/plain/store"
)

// The work queue has to retry it.
type queued struct{ client.Client }

func (r *queued) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	return ctrl.Result{}, r.Update(ctx, w) // want "plain warning"
}

// An unseen caller has to retry it.
func Resize(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	_, err = widgets.Update(ctx, w, metav1.UpdateOptions{}) // want "plain warning"
	return err
}

// A status Update is an Update.
func MarkReady(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Status().Update(ctx, w) // want "plain warning"
}

// Once for each function and kind.
func Several(ctx context.Context, c client.Client, w *v1.Widget, cm *corev1.ConfigMap) error {
	if err := c.Update(ctx, w); err != nil { // want "plain warning"
		return err
	}
	if err := c.Update(ctx, cm); err != nil { // want "plain warning"
		return err
	}
	w.Spec.Size = 3
	return c.Update(ctx, w)
}

// Two kinds with one name, in different groups, are two kinds.
func Namesakes(ctx context.Context, c client.Client, w *v1.Widget, other *otherv1.Widget) error {
	if err := c.Update(ctx, w); err != nil { // want "plain warning"
		return err
	}
	return c.Update(ctx, other) // want "plain warning"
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
	_, err = c.api.Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "plain warning"
	return err
}

// Right: the finding is in the package that holds the write, and is not repeated at its callers.
func Caller(ctx context.Context, c client.Client, w *v1.Widget) error {
	return store.Save(ctx, c, w)
}

// Right: inside a retry.
func Retried(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})
}

// Right: in a helper that only a retry calls.
func RetriedHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsConflict, func() error { return pause(ctx, c, key) })
}

func pause(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	return c.Update(ctx, w)
}

// Right: inside the project's own retry wrapper.
func OwnRetry(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return store.Retry(func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})
}

// Right: inside knative's retry.
func KnativeRetry(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return reconciler.RetryUpdateConflicts(func(int) error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})
}

// Right: the code tests for the conflict.
type tested struct{ client.Client }

func (r *tested) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Size = 3
	err := r.Update(ctx, w)
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}

// Right: a patch, an apply, a Create and a Delete are not Updates.
func OtherVerbs(ctx context.Context, c client.Client, w *v1.Widget, cm *corev1.ConfigMap) error {
	base := client.MergeFrom(w.DeepCopy())
	w.Spec.Size = 3
	return errors.Join(
		c.Patch(ctx, w, base),
		c.Apply(ctx, corev1ac.Secret(w.Name, w.Namespace), client.FieldOwner("widgets")),
		c.Create(ctx, cm),
		c.Delete(ctx, w),
	)
}

// Right: controller-runtime's apply helper.
func CreateOrUpdate(ctx context.Context, c client.Client, w *v1.Widget) error {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, cm, func() error {
		cm.Data = w.Spec.Settings
		return nil
	})
	return err
}

// Right: library-go's apply helper.
func ResourceApply(ctx context.Context, core corev1client.CoreV1Interface, recorder events.Recorder, cm *corev1.ConfigMap) error {
	_, _, err := resourceapply.ApplyConfigMap(ctx, core, recorder, cm)
	return err
}

// Right: cluster-api's patch helper.
func PatchHelper(ctx context.Context, c client.Client, w *v1.Widget) error {
	helper, err := patch.NewHelper(w, c)
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	return helper.Patch(ctx, w)
}

// Right: a dry run is not a write.
func DryRun(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget) error {
	_, err := widgets.Update(ctx, w, metav1.UpdateOptions{DryRun: []string{metav1.DryRunAll}})
	return err
}

// Right: the Update of an informer's store sends nothing.
func Remember(indexer cache.Indexer, w *v1.Widget) error {
	return indexer.Update(w)
}

// Right: a database is no Kubernetes client, whatever the variable is called.
type table struct{ rows map[string]string }

func (t *table) Update(_ context.Context, key, value string) error {
	t.rows[key] = value
	return nil
}

func Database(ctx context.Context, kubeClient *table) error {
	return kubeClient.Update(ctx, "size", "3")
}
