package methods

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// The controller is its own event handler. Without the watch, the finding would be a note.
type controller struct {
	widgets clientset.WidgetInterface
	queue   workqueue.TypedRateLimitingInterface[string]
}

func (c *controller) Watch(informer cache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(c)
	return err
}

func (c *controller) OnAdd(any, bool)     {}
func (c *controller) OnDelete(any)        {}
func (c *controller) OnUpdate(_, obj any) { c.queue.Add(obj.(*v1.Widget).Namespace) }

func (c *controller) next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	if err := c.sync(ctx); err != nil {
		c.queue.AddRateLimited(key)
	}
}

func (c *controller) sync(ctx context.Context) error {
	w, err := c.widgets.Get(ctx, "main", metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Status.Ready = true
	_, err = c.widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "unguarded warning"
	return err
}
