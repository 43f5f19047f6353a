package clientset

import (
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/listers"
	"k8s.io/client-go/tools/cache"

	v1 "example.com/fixtures/api/v1"
)

type WidgetLister interface {
	List(selector labels.Selector) ([]*v1.Widget, error)
	Widgets(namespace string) WidgetNamespaceLister
}

type WidgetNamespaceLister interface {
	List(selector labels.Selector) ([]*v1.Widget, error)
	Get(name string) (*v1.Widget, error)
}

type WidgetInformer interface {
	Informer() cache.SharedIndexInformer
	Lister() WidgetLister
}

func NewWidgetLister(indexer cache.Indexer) WidgetLister {
	return &widgetLister{listers.New[*v1.Widget](indexer, schema.GroupResource{Group: "example.com", Resource: "widgets"})}
}

type widgetLister struct {
	listers.ResourceIndexer[*v1.Widget]
}

func (l *widgetLister) Widgets(namespace string) WidgetNamespaceLister {
	return widgetNamespaceLister{listers.NewNamespaced(l.ResourceIndexer, namespace)}
}

type widgetNamespaceLister struct {
	listers.ResourceIndexer[*v1.Widget]
}
