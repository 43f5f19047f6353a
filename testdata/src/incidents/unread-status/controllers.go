// Package unreadstatus has the shape of the console-operator incident: controllers write one status
// through a helper in another package, and none of them reads its error.
package unreadstatus

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"example.com/fixtures/clientset"
	"example.com/fixtures/incidents/unread-status/runner"
	"example.com/fixtures/incidents/unread-status/status"
)

// routes has a hand-written queue.
type routes struct {
	widgets clientset.WidgetInterface
	queue   workqueue.TypedRateLimitingInterface[string]
}

func (c *routes) Run(ctx context.Context, informer clientset.WidgetInformer) error {
	_, err := informer.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		UpdateFunc: func(_, _ any) { c.queue.Add("cluster") },
	})
	if err != nil {
		return err
	}
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		for c.processNextItem(ctx) {
		}
	}, time.Second)
	return nil
}

func (c *routes) processNextItem(ctx context.Context) bool {
	key, quit := c.queue.Get()
	if quit {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx); err != nil {
		c.queue.AddRateLimited(key)
	}
	return true
}

func (c *routes) sync(ctx context.Context) error {
	w, err := c.widgets.Get(ctx, "cluster", metav1.GetOptions{})
	if err != nil {
		return err
	}
	status.Report(w, "Route")
	status.SyncStatus(ctx, c.widgets, w) // want "discarded error" "unguarded warning"
	return nil
}

// pages runs under a framework that conflictlint does not know.
type pages struct{ widgets clientset.WidgetInterface }

func (c *pages) Sync(ctx context.Context) error {
	w, err := c.widgets.Get(ctx, "cluster", metav1.GetOptions{})
	if err != nil {
		return err
	}
	status.Report(w, "Page")
	status.SyncStatus(ctx, c.widgets, w) // want "discarded error" "unretried warning" "shared-status warning"
	return nil
}

func NewPages(widgets clientset.WidgetInterface) *runner.Runner {
	return runner.New(&pages{widgets})
}
