package inplace

import (
	"context"
	"sort"

	"github.com/rancher/wrangler/v3/pkg/generic"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/cachemutation/in-place/store"
	"example.com/fixtures/clientset"
)

// A field of an object from a generated lister.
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
	cached.Status.Ready = true // want "in-place error"
	_, err = c.api.Widgets(key.Namespace).UpdateStatus(ctx, cached, metav1.UpdateOptions{})
	return err
}

// An item of a built-in lister's List.
func Listed(pods corelisters.PodLister) error {
	all, err := pods.List(labels.Everything())
	if err != nil {
		return err
	}
	for _, pod := range all {
		pod.Labels["seen"] = "true" // want "in-place error"
	}
	return nil
}

// An object from an indexer.
func Indexed(indexer cache.Indexer, key string) error {
	obj, exists, err := indexer.GetByKey(key)
	if err != nil || !exists {
		return err
	}
	delete(obj.(*v1.Widget).Annotations, "example.com/retry") // want "in-place error"
	return nil
}

// The argument of an event handler.
func Handler(informer cache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			obj.(*v1.Widget).SetLabels(nil) // want "in-place error"
		},
	})
	return err
}

// An object from wrangler's cache.
func Wrangler(widgets generic.CacheInterface[*v1.Widget]) error {
	w, err := widgets.Get("default", "main")
	if err != nil {
		return err
	}
	w.Spec.Size = 3 // want "in-place error"
	return nil
}

// A struct copy still shares its maps.
func Shallow(widgets clientset.WidgetNamespaceLister) (*v1.Widget, error) {
	cached, err := widgets.Get("main")
	if err != nil {
		return nil, err
	}
	w := *cached
	w.Spec.Settings["mode"] = "fast" // want "in-place error"
	return &w, nil
}

// Library helpers change their arguments.
func Helpers(widgets clientset.WidgetNamespaceLister) error {
	first, err := widgets.Get("first")
	if err != nil {
		return err
	}
	controllerutil.AddFinalizer(first, "example.com/cleanup") // want "in-place error"
	second, err := widgets.Get("second")
	if err != nil {
		return err
	}
	sort.Strings(second.Spec.Targets) // want "in-place error"
	return nil
}

// In a callee.
func Callee(widgets clientset.WidgetNamespaceLister) error {
	w, err := widgets.Get("main")
	if err != nil {
		return err
	}
	pause(w)
	return nil
}

func pause(w *v1.Widget) {
	w.Spec.Paused = true // want "in-place error"
}

// From a getter in another package, changed by a generic function there.
func AcrossPackages(widgets clientset.WidgetNamespaceLister) error {
	w, err := store.Shared(widgets)
	if err != nil {
		return err
	}
	store.Label(w) // want "in-place error"
	return nil
}

// Right: copied first, into the same variable.
func Copied(widgets clientset.WidgetNamespaceLister) error {
	w, err := widgets.Get("main")
	if err != nil {
		return err
	}
	w = w.DeepCopy()
	store.Label(w)
	return nil
}

// Right: a wrapper that copies.
func Wrapper(widgets clientset.WidgetNamespaceLister) error {
	w, err := store.Private(widgets)
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	return nil
}

// Right: a plain field of a struct copy.
func ShallowField(widgets clientset.WidgetNamespaceLister) (v1.WidgetSpec, error) {
	cached, err := widgets.Get("main")
	if err != nil {
		return v1.WidgetSpec{}, err
	}
	spec := cached.Spec
	spec.Size = 3
	return spec, nil
}

// Right: the slice from List is the caller's to sort.
func Sorted(widgets clientset.WidgetLister) ([]*v1.Widget, error) {
	all, err := widgets.List(labels.Everything())
	sort.Slice(all, func(i, j int) bool { return all[i].Name < all[j].Name })
	return all, err
}

// Right: controller-runtime's Get and List copy.
func ControllerRuntime(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Size = 3
	var list v1.WidgetList
	if err := c.List(ctx, &list); err != nil {
		return err
	}
	for i := range list.Items {
		list.Items[i].Spec.Size = 3
	}
	return nil
}

// Right: a typed client reads from the server.
func Live(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	return nil
}
