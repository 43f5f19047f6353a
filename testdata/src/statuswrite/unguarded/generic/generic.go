package generic

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/util/workqueue"
)

// One generic worker serves every queue.
func worker[T comparable](queue workqueue.TypedRateLimitingInterface[T], handle func(T) error) func() {
	return func() {
		for next(queue, handle) {
		}
	}
}

func next[T comparable](queue workqueue.TypedRateLimitingInterface[T], handle func(T) error) bool {
	item, shutdown := queue.Get()
	if shutdown {
		return false
	}
	defer queue.Done(item)
	if err := handle(item); err != nil {
		queue.AddRateLimited(item)
	}
	return true
}

type Controller struct {
	client       kubernetes.Interface
	nodes        listers.NodeLister
	added, moved workqueue.TypedRateLimitingInterface[string]
}

func (c *Controller) Start() {
	go worker(c.added, c.always)()
	go worker(c.moved, c.onChange)()
}

func (c *Controller) always(name string) error {
	cached, err := c.nodes.Get(name)
	if err != nil {
		return err
	}
	node := cached.DeepCopy()
	node.Spec.Unschedulable = true
	_, err = c.client.CoreV1().Nodes().Update(context.TODO(), node, metav1.UpdateOptions{}) // want "unguarded note"
	return err
}

// Right: a node that is cordoned is left alone.
func (c *Controller) onChange(name string) error {
	cached, err := c.nodes.Get(name)
	if err != nil || cached.Spec.Unschedulable {
		return err
	}
	node := cached.DeepCopy()
	node.Spec.Unschedulable = true
	_, err = c.client.CoreV1().Nodes().Update(context.TODO(), node, metav1.UpdateOptions{})
	return err
}
