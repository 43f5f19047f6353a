package wrapped

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"

	"example.com/fixtures/clientset"
	"example.com/fixtures/statuswrite/unguarded/watches"
)

// The watch is set up through the project's own wrapper. Without it, the finding would be a note.
type controller struct {
	widgets clientset.WidgetInterface
	queue   workqueue.TypedRateLimitingInterface[string]
}

func (c *controller) Watch(informer clientset.WidgetInformer) error {
	return watches.OnChange(informer.Informer(), func(any) { c.queue.Add("all") })
}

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
