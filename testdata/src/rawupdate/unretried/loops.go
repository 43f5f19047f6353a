package unretried

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// The conflict is fatal.
func Fatal(ctx context.Context, widgets clientset.WidgetInterface, w *v1.Widget) {
	if _, err := widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}); err != nil { // want "unretried warning"
		klog.Fatal(err)
	}
}

// The conflict is fatal behind a helper.
func FatalHelper(ctx context.Context, c client.Client, w *v1.Widget) {
	must(c.Update(ctx, w)) // want "unretried warning"
}

func must(err error) {
	if err != nil {
		klog.Fatal(err)
	}
}

// The conflict ends a goroutine.
func Background(ctx context.Context, c client.Client, w *v1.Widget) {
	go func() {
		if err := c.Update(ctx, w); err != nil { // want "unretried warning"
			klog.ErrorS(err, "write failed")
		}
	}()
}

// The conflict ends a start-up step, and the manager with it.
func StartUp(mgr ctrl.Manager, key client.ObjectKey) error {
	c := mgr.GetClient()
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = false
		return c.Update(ctx, w) // want "unretried warning"
	}))
}

// A hand-written queue that never requeues.
type forgetful struct {
	widgets clientset.WidgetInterface
	queue   workqueue.TypedRateLimitingInterface[string]
}

func (c *forgetful) processNextItem(ctx context.Context) bool {
	key, quit := c.queue.Get()
	if quit {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil { // want "unretried warning"
		utilruntime.HandleError(err)
	}
	c.queue.Forget(key)
	return true
}

func (c *forgetful) sync(ctx context.Context, name string) error {
	w, err := c.widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Status.Ready = true
	_, err = c.widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

// Right: a hand-written queue that requeues.
type requeuing struct {
	api    clientset.Interface
	lister clientset.WidgetLister
	queue  workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

func (c *requeuing) Run(ctx context.Context, informer clientset.WidgetInformer) error {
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

func (c *requeuing) processNextItem(ctx context.Context) bool {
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

func (c *requeuing) sync(ctx context.Context, key cache.ObjectName) error {
	cached, err := c.lister.Widgets(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	w := cached.DeepCopy()
	w.Status.Ready = true
	_, err = c.api.Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

// Right: the next tick reads again.
func Until(ctx context.Context, widgets clientset.WidgetInterface) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		w, err := widgets.Get(ctx, "main", metav1.GetOptions{})
		if err != nil {
			return
		}
		w.Status.Ready = true
		if _, err := widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}); err != nil {
			klog.ErrorS(err, "write failed")
		}
	}, time.Minute)
}

// Right: so does a ticker's, in a loop with a select.
func Ticker(ctx context.Context, c client.Client, key client.ObjectKey) {
	tick := time.NewTicker(time.Minute)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			if err := markReady(ctx, c, key); err != nil {
				klog.ErrorS(err, "write failed")
			}
		}
	}
}

func markReady(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Status().Update(ctx, w)
}

// Right: a retry that reads again, even if its last error is only logged.
func Retried(ctx context.Context, c client.Client, key client.ObjectKey) {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Size = 3
		return c.Update(ctx, w)
	})
	if err != nil {
		klog.ErrorS(err, "write failed")
	}
}
