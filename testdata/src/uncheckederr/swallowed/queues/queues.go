package queues

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"

	v1 "example.com/fixtures/api/v1"
)

// Right: the key goes back on the priority queue.
func Requeues(ctx context.Context, c client.Client, queue priorityqueue.PriorityQueue[client.ObjectKey]) {
	key, priority, _ := queue.GetWithPriority()
	defer queue.Done(key)
	w := &v1.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	if err := c.Status().Patch(ctx, w, client.RawPatch("application/merge-patch+json", []byte(`{"status":{"ready":true}}`))); err != nil {
		queue.AddWithOpts(priorityqueue.AddOpts{After: time.Minute, Priority: &priority}, key)
	}
}

// It does not.
func Logs(ctx context.Context, c client.Client, queue priorityqueue.PriorityQueue[client.ObjectKey]) {
	key, priority, _ := queue.GetWithPriority()
	defer queue.Done(key)
	w := &v1.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	if err := c.Status().Patch(ctx, w, client.RawPatch("application/merge-patch+json", []byte(`{"status":{"ready":true}}`))); err != nil { // want "swallowed"
		klog.ErrorS(err, "not ready", "priority", priority)
	}
}
