package queues

import (
	"context"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
)

// The handlers of one controller's queues are not each other's rivals for its finalizer.
type Controller struct {
	client.Client
	added, deleted workqueue.TypedInterface[client.ObjectKey]
}

func work[T comparable](queue workqueue.TypedInterface[T], handle func(T) error) {
	for item, shutdown := queue.Get(); !shutdown; item, shutdown = queue.Get() {
		queue.Done(item)
		if err := handle(item); err != nil {
			queue.Add(item)
		}
	}
}

func (c *Controller) Start() {
	go work(c.added, c.hold)
	go work(c.deleted, c.release)
}

func (c *Controller) hold(key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(context.TODO(), key, w); err != nil {
		return err
	}
	base := client.MergeFrom(w.DeepCopy())
	if !controllerutil.AddFinalizer(w, "example.com/cleanup") {
		return nil
	}
	return c.Patch(context.TODO(), w, base) // want "unlocked-list note"
}

func (c *Controller) release(key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(context.TODO(), key, w); err != nil {
		return err
	}
	base := client.MergeFrom(w.DeepCopy())
	if !controllerutil.RemoveFinalizer(w, "example.com/cleanup") {
		return nil
	}
	return c.Patch(context.TODO(), w, base) // want "unlocked-list note"
}
