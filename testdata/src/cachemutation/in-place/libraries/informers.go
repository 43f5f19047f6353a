package libraries

import (
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/dynamic/dynamiclister"
	"k8s.io/client-go/metadata/metadatalister"
	"k8s.io/client-go/tools/cache"

	v1 "example.com/fixtures/api/v1"
)

// A dynamic lister hands out the cache's own objects.
func Dynamic(lister dynamiclister.Lister) error {
	all, err := lister.List(labels.Everything())
	for _, u := range all {
		u.SetFinalizers(nil) // want "in-place error"
	}
	return err
}

// Right: the labels of an Unstructured are built anew for each caller.
func DynamicLabels(lister dynamiclister.Lister) (map[string]string, error) {
	u, err := lister.Namespace("system").Get("main")
	if err != nil {
		return nil, err
	}
	selector := u.GetLabels()
	selector["role"] = "worker"
	return selector, nil
}

// The labels of any other object are its own.
func MetadataLabels(lister metadatalister.Lister) (map[string]string, error) {
	partial, err := lister.Namespace("system").Get("main")
	if err != nil {
		return nil, err
	}
	selector := partial.GetLabels()
	selector["role"] = "worker" // want "in-place error"
	return selector, nil
}

// A typed index hands out the cache's own objects.
func Indexed(indexer cache.TypedIndexer[*v1.Widget], like *v1.Widget) error {
	same, err := indexer.TypedIndex("image", like)
	for _, w := range same {
		w.Spec.Paused = true // want "in-place error"
	}
	return err
}

// Right: each is copied.
func IndexedCopies(indexer cache.TypedIndexer[*v1.Widget], image string) (paused []*v1.Widget, err error) {
	same, err := indexer.ByTypedIndex("image", image)
	for _, w := range same {
		w = w.DeepCopy()
		w.Spec.Paused = true
		paused = append(paused, w)
	}
	return paused, err
}

// An informer that is not shared still gives its handler what its store holds.
func Plain(source cache.ListerWatcher) cache.Controller {
	_, informer := cache.NewIndexerInformer(source, &v1.Widget{}, time.Hour, cache.ResourceEventHandlerFuncs{
		UpdateFunc: func(_, now any) {
			now.(*v1.Widget).Status.Ready = false // want "in-place error"
		},
	}, nil)
	return informer
}

// So does one that is made from options. Right: its transform runs before the store has the object.
func FromOptions(source cache.ListerWatcher) cache.Controller {
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: source,
		ObjectType:    &v1.Widget{},
		Transform: func(o any) (any, error) {
			o.(*v1.Widget).ManagedFields = nil
			return o, nil
		},
		Handler: cache.ResourceEventHandlerFuncs{DeleteFunc: func(o any) {
			o.(*v1.Widget).Status.Phase = "Gone" // want "in-place error"
		}},
	})
	return informer
}
