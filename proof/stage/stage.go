// Package stage runs real controllers against a cluster, one pass at a time.
//
// The manager, caches, watches, predicates and workers are controller-runtime's own. The stage only chooses when a
// worker may take its next item: once every event that the writes so far have caused has been handled. An empty queue
// then means that the controller is at rest for good, so no verdict depends on the speed of the machine.
package stage

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/conflictlint/conflictlint/proof/cluster"
)

// Options says where and as whom the controllers run.
type Options struct {
	Scheme    *runtime.Scheme
	Namespace string          // the only one that they see; a new one if empty
	User      string          // their user name and user agent; the administrator's if empty
	Uncached  []client.Object // kinds that their client reads from the server
}

// Stage is a namespace and the controllers that run in it.
type Stage struct {
	Namespace string
	Config    *rest.Config  // the controllers' own: its writes are recorded, and can be interfered with
	Client    client.Client // a second client with no cache, for the user and for rivals

	t        testing.TB
	mapper   meta.RESTMapper
	uncached []client.Object
	queues   []*queue
	turn     int

	mu        sync.Mutex
	changed   chan struct{}    // signals that a follower has handled an event
	latest    map[object]int64 // the newest version that any reply has shown
	followers []*follower
	lag       chan struct{} // holds back the events of watches until it is closed
	hooks     []func(Write) error
	writes    []Write
	passes    []error
}

// New prepares a stage. Nothing runs on it before Start.
func New(t testing.TB, c *cluster.Cluster, options Options) *Stage {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: options.Namespace, GenerateName: "stage-"}}
	cluster.Must(t, client.IgnoreAlreadyExists(c.Create(t.Context(), namespace)))
	s := &Stage{Namespace: namespace.Name, t: t, mapper: c.RESTMapper(), uncached: options.Uncached, changed: make(chan struct{}, 1), latest: map[object]int64{}}

	s.Config = rest.CopyConfig(c.Config)
	if options.User != "" {
		s.Config = c.User(t, options.User)
	}
	s.Config.ContentType = runtime.ContentTypeJSON
	s.Config.Wrap(func(next http.RoundTripper) http.RoundTripper { return controllerTransport{s, next} })

	second := rest.CopyConfig(c.Config)
	second.ContentType, second.UserAgent = runtime.ContentTypeJSON, "second-client"
	second.Wrap(func(next http.RoundTripper) http.RoundTripper { return secondTransport{s, next} })
	direct, err := client.New(second, client.Options{Scheme: options.Scheme, Mapper: s.mapper})
	cluster.Must(t, err)
	s.Client = client.NewNamespacedClient(direct, s.Namespace)
	return s
}

// Start makes a manager, lets setup add controllers to it, and waits until their workers ask for work.
// The end of the test stops them.
func (s *Stage) Start(setup func(manager.Manager) error) {
	s.t.Helper()
	mgr, err := manager.New(s.Config, manager.Options{
		Scheme:                  s.Client.Scheme(),
		MapperProvider:          func(*rest.Config, *http.Client) (meta.RESTMapper, error) { return s.mapper, nil },
		Cache:                   cache.Options{DefaultNamespaces: map[string]cache.Config{s.Namespace: {}}, NewInformer: s.newInformer},
		Client:                  client.Options{Cache: &client.CacheOptions{DisableFor: s.uncached}},
		Metrics:                 metrics.Options{BindAddress: "0"},
		Controller:              config.Controller{SkipNameValidation: new(true), CacheSyncTimeout: cluster.Patience},
		GracefulShutdownTimeout: new(cluster.Patience),
	})
	cluster.Must(s.t, err)
	cluster.Must(s.t, setup(steppedManager{mgr, s}))

	running, stop := context.WithCancelCause(s.t.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		stop(mgr.Start(running))
	}()
	s.t.Cleanup(func() { <-stopped })
	for _, q := range s.queues {
		select {
		case <-q.asked:
		case <-stopped:
			s.t.Fatal(context.Cause(running))
		}
	}
	if !mgr.GetCache().WaitForCacheSync(running) {
		s.t.Fatal(context.Cause(running))
	}
}

// Pass lets one controller that has work make one pass, and reports whether any had. The controllers take turns.
func (s *Stage) Pass() bool {
	s.t.Helper()
	s.CatchUp()
	for range s.queues {
		q := s.queues[s.turn%len(s.queues)]
		s.turn++
		if q.Len() > 0 {
			q.permit <- struct{}{}
			s.await(q.finished, "the pass to end")
			return true
		}
	}
	return false
}

// Settle makes up to so many passes, and reports whether the controllers have come to rest.
func (s *Stage) Settle(passes int) bool {
	s.t.Helper()
	for range passes {
		if !s.Pass() {
			return true
		}
	}
	return s.AtRest()
}

// AtRest reports whether no controller has work, and no event is on its way that could bring any.
func (s *Stage) AtRest() bool {
	s.t.Helper()
	s.CatchUp()
	return !slices.ContainsFunc(s.queues, func(q *queue) bool { return q.Len() > 0 })
}

// Resync queues once more each item that a controller has worked on, as a timer or an unrelated event would.
func (s *Stage) Resync() {
	for _, q := range s.queues {
		for _, item := range q.known {
			q.Add(item)
		}
	}
}

// Passes returns what each pass so far has returned.
func (s *Stage) Passes() []error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.passes)
}

func (s *Stage) await(signal <-chan struct{}, what string) {
	s.t.Helper()
	select {
	case <-signal:
	case <-time.After(cluster.Patience):
		s.t.Fatalf("gave up waiting for %s", what)
	}
}
