package stage

import (
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// object names an object in the stage's namespace.
type object struct{ resource, name string }

// deleted is the version of an object that is gone.
const deleted = 0

// version reads a resourceVersion, which with etcd is a number that grows.
func version(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64) // the server's own, or empty
	return n
}

// CatchUp waits until the caches and event handlers have seen every write that either client knows of.
// It does not wait during a Lag.
func (s *Stage) CatchUp() {
	s.t.Helper()
	for s.isBehind() {
		s.await(s.changed, "the caches to catch up")
	}
}

func (s *Stage) isBehind() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lag != nil {
		return false
	}
	for _, f := range s.followers {
		for o, latest := range s.latest {
			seen := f.seen[o.name]
			missesDeletion := latest == deleted && seen != deleted
			if o.resource == f.resource && (seen < latest || missesDeletion) {
				return true
			}
		}
	}
	return false
}

// Lag holds back the events of every watch, until the function that it returns is called.
func (s *Stage) Lag() (end func()) {
	s.t.Helper()
	s.CatchUp()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lag = make(chan struct{})
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		close(s.lag)
		s.lag = nil
	}
}

// informer is a real informer whose handlers the stage follows.
type informer struct {
	toolscache.SharedIndexInformer
	stage    *Stage
	resource string
}

func (s *Stage) newInformer(source toolscache.ListerWatcher, example runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	// The cache has just looked up the same kind and mapping, and a new informer accepts any handler.
	kind, _ := s.Client.GroupVersionKindFor(example)
	mapping, _ := s.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	i := informer{toolscache.NewSharedIndexInformer(source, example, resync, indexers), s, mapping.Resource.Resource}
	// This one follows the store of a kind that is read and not watched.
	_, _ = i.AddEventHandlerWithOptions(toolscache.ResourceEventHandlerFuncs{}, toolscache.HandlerOptions{})
	return i
}

func (i informer) AddEventHandlerWithOptions(handler toolscache.ResourceEventHandler, options toolscache.HandlerOptions) (toolscache.ResourceEventHandlerRegistration, error) {
	f := &follower{handler, i.stage, i.resource, map[string]int64{}}
	i.stage.mu.Lock()
	i.stage.followers = append(i.stage.followers, f)
	i.stage.mu.Unlock()
	return i.SharedIndexInformer.AddEventHandlerWithOptions(f, options)
}

// follower records which version of each object an event handler has finished with.
type follower struct {
	handler  toolscache.ResourceEventHandler
	stage    *Stage
	resource string
	seen     map[string]int64
}

func (f *follower) OnAdd(added any, isInitial bool) {
	f.handler.OnAdd(added, isInitial)
	f.note(added, version(added.(client.Object).GetResourceVersion()))
}

func (f *follower) OnUpdate(old, updated any) {
	f.handler.OnUpdate(old, updated)
	f.note(updated, version(updated.(client.Object).GetResourceVersion()))
}

func (f *follower) OnDelete(gone any) {
	f.handler.OnDelete(gone)
	f.note(gone, deleted)
}

func (f *follower) note(item any, at int64) {
	name, _ := toolscache.DeletionHandlingObjectToName(item) // it has metadata
	f.stage.mu.Lock()
	f.seen[name.Name] = at
	f.stage.mu.Unlock()
	select {
	case f.stage.changed <- struct{}{}:
	default:
	}
}
