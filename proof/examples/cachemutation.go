package examples

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

func init() {
	scenes["cachemutation/in-place"] = scene{
		play: func(p *play) string {
			w := widget()
			w.Spec.Paused = false
			p.create(w)
			lister := p.lister()
			result, err := p.entry.(func(clientset.WidgetNamespaceLister) (*v1.Widget, error))(lister)
			p.must(err)
			cached, err := lister.Get(name)
			p.must(err)
			return fmt.Sprintf("paused in the result %t, the cache %t, the server %t", result.Spec.Paused, cached.Spec.Paused, live(p, w).Spec.Paused)
		},
		wrong:   "paused in the result true, the cache true, the server false",
		right:   "paused in the result true, the cache false, the server false",
		fixable: true,
	}
}

// lister starts an informer, and returns its lister once that has the Widget.
func (p *play) lister() clientset.WidgetNamespaceLister {
	typed := p.typed()
	informer := cache.NewSharedIndexInformer(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return typed.List(ctx, options)
		},
		WatchFuncWithContext: typed.Watch,
	}, &v1.Widget{}, 0, cache.Indexers{})
	go informer.RunWithContext(p.ctx())
	lister := clientset.NewWidgetLister(informer.GetIndexer()).Widgets(p.Namespace)
	p.eventually(func() error {
		_, err := lister.Get(name)
		return err
	})
	return lister
}
