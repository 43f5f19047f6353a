// Wrong: the event handler feeds the worker's queue.
package fed

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func newQueue() workqueue.TypedRateLimitingInterface[string] {
	return workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
}

type controller struct {
	client.Client
	queue, auditQueue workqueue.TypedRateLimitingInterface[string]
}

func newController(apiClient client.Client) *controller {
	return &controller{apiClient, newQueue(), newQueue()}
}

// Schedule enqueues one request.
func (c *controller) Schedule(name string) { c.queue.Add(name) }

func (c *controller) watch(informer cache.SharedInformer) error {
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		UpdateFunc: func(_, updated any) { c.Schedule(updated.(*v1.Widget).Name) },
	})
	return err
}

func (c *controller) run(ctx context.Context) {
	for {
		name, isShutDown := c.queue.Get()
		if isShutDown {
			return
		}
		widget := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKey{Name: name}, widget); err == nil {
			base := client.MergeFrom(widget.DeepCopy())
			metav1.SetMetaDataAnnotation(&widget.ObjectMeta, "seen", time.Now().String()) // want "unstable-value error"
			if c.Patch(ctx, widget, base) != nil {
				c.queue.AddRateLimited(name)
			}
		}
		c.queue.Done(name)
	}
}
