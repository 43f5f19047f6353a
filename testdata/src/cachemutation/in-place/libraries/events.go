package libraries

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	v1 "example.com/fixtures/api/v1"
)

// An event's objects are the cache's own.
func IgnoringVersions() predicate.Funcs {
	return predicate.Funcs{
		UpdateFunc: func(e event.UpdateEvent) bool {
			e.ObjectOld.SetResourceVersion("") // want "in-place error: ResourceVersion of"
			return true
		},
		CreateFunc: func(e event.CreateEvent) bool {
			delete(e.Object.GetLabels(), "trial") // want "in-place error: Labels of"
			return true
		},
	}
}

func TypedEvent(e event.TypedDeleteEvent[*v1.Widget]) bool {
	e.Object.Status.Phase = "Gone" // want "in-place error: Status.Phase of"
	return true
}

// Right: the event itself is a copy, and then so is its object.
func CopiedEvent(e event.UpdateEvent) bool {
	e.ObjectOld = e.ObjectOld.DeepCopyObject().(client.Object)
	e.ObjectOld.SetResourceVersion("")
	return true
}

// Right: a generic event comes from the program, not from a cache.
func GenericEvent(e event.GenericEvent) bool {
	e.Object.SetLabels(nil)
	return true
}

type mapper struct{}

func (mapper) owners(_ context.Context, o client.Object) []ctrl.Request {
	o.GetAnnotations()["mapped"] = "yes" // want "in-place error"
	return nil
}

// A map function is handed the cache's object.
func Mapped() handler.EventHandler { return handler.EnqueueRequestsFromMapFunc(mapper{}.owners) }

// So is an index function.
func IndexedField(ctx context.Context, indexer client.FieldIndexer) error {
	return indexer.IndexField(ctx, &v1.Widget{}, "target", func(o client.Object) []string {
		w := o.(*v1.Widget)
		w.Spec.Targets = append(w.Spec.Targets, "all") // want "in-place error"
		return w.Spec.Targets
	})
}

// And the function of ListAll.
func ListedAll(store cache.Store) error {
	var all []*v1.Widget
	err := cache.ListAll(store, labels.Everything(), func(o any) { all = append(all, o.(*v1.Widget)) })
	for _, w := range all {
		w.Spec.Paused = true // want "in-place error"
	}
	return err
}

// Without a deep copy, the items are the caller's and their maps are the cache's.
func Uncopied(ctx context.Context, c client.Client) error {
	var list v1.WidgetList
	err := c.List(ctx, &list, &client.ListOptions{UnsafeDisableDeepCopy: ptr.To(true)})
	for _, w := range list.Items {
		w.Spec.Paused = true
		w.Spec.Settings["mode"] = "slow" // want "in-place error: Spec.Settings of a cached Widget"
	}
	return err
}

// Right: the item gets a map of its own first.
func UncopiedButReplaced(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var w v1.Widget
	err := c.Get(ctx, key, &w, client.UnsafeDisableDeepCopy)
	w.Spec.Settings = map[string]string{}
	w.Spec.Settings["mode"] = "slow"
	return err
}

// A second wrapper around the same content is no copy.
func Rewrapped(lister cache.GenericLister) error {
	o, err := lister.Get("main")
	if err != nil {
		return err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(o)
	if err != nil {
		return err
	}
	(&unstructured.Unstructured{Object: content}).SetFinalizers(nil) // want "in-place error"
	return nil
}

// Right: a typed object is converted into a new map.
func Converted(lister cache.GenericLister) error {
	o, err := lister.Get("main")
	if err != nil {
		return err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(o.(*v1.Widget))
	(&unstructured.Unstructured{Object: content}).SetFinalizers(nil)
	return err
}
