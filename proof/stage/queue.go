package stage

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type (
	workQueue   = workqueue.TypedRateLimitingInterface[reconcile.Request]
	rateLimiter = workqueue.TypedRateLimiter[reconcile.Request]
)

// steppedManager gives a queue of the stage to each controller that is added.
type steppedManager struct {
	manager.Manager
	stage *Stage
}

func (m steppedManager) Add(runnable manager.Runnable) error {
	if _, ok := runnable.(controller.Controller); ok {
		m.stage.takeOver(reflect.ValueOf(runnable).Elem())
	}
	return m.Manager.Add(runnable)
}

// takeOver sets two exported fields of a controller. Its type is internal, and the code under test chooses its options.
func (s *Stage) takeOver(c reflect.Value) {
	q := &queue{
		workQueue: workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](0, 0)),
		stopped:   s.t.Context().Done(),
		asked:     make(chan struct{}),
		permit:    make(chan struct{}, 1),
		finished:  make(chan struct{}, 1),
	}
	s.queues = append(s.queues, q)
	c.FieldByName("NewQueue").Set(reflect.ValueOf(func(string, rateLimiter) workQueue { return q }))

	reconciler := c.FieldByName("Do").Interface().(reconcile.Reconciler)
	c.FieldByName("Do").Set(reflect.ValueOf(reconcile.Func(func(ctx context.Context, req reconcile.Request) (_ reconcile.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v", cause)
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			s.passes = append(s.passes, err)
		}()
		return reconciler.Reconcile(ctx, req)
	})))
}

// queue is a work queue that hands out one item for each permit. A failed item comes back with no delay.
type queue struct {
	workQueue
	stopped  <-chan struct{}
	asked    chan struct{} // closed once a worker has asked for an item, which is after its watches have started
	once     sync.Once
	permit   chan struct{}
	finished chan struct{}
	known    []reconcile.Request
}

func (q *queue) Get() (_ reconcile.Request, shutdown bool) {
	q.once.Do(func() { close(q.asked) })
	select {
	case <-q.permit:
		return q.workQueue.Get()
	case <-q.stopped:
		return reconcile.Request{}, true
	}
}

func (q *queue) Done(item reconcile.Request) {
	q.workQueue.Done(item)
	if !slices.Contains(q.known, item) {
		q.known = append(q.known, item)
	}
	q.finished <- struct{}{}
}

// AddAfter drops a timer: Stage.Resync stands in for them all.
func (q *queue) AddAfter(reconcile.Request, time.Duration) {}
