package unstableorder

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/statuswrite/unstable-order/names"
)

// Map order, through append.
type appended struct{ client.Client }

func (r *appended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Members = nil
	for name := range w.Spec.Settings {
		w.Status.Members = append(w.Status.Members, name) // want "unstable-order warning"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Map order, through an iterator and a join.
type joined struct{ client.Client }

func (r *joined) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = strings.Join(slices.Collect(maps.Keys(w.Spec.Settings)), ",") // want "unstable-order warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Map order, through a hash.
type hashed struct{ client.Client }

func (r *hashed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	h := sha256.New()
	for name, value := range w.Spec.Settings {
		h.Write([]byte(name + "=" + value)) // want "unstable-order warning"
	}
	w.Status.Hash = hex.EncodeToString(h.Sum(nil))
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Map order, through a generic function in another package and a marshal.
type marshalled struct{ client.Client }

func (r *marshalled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	data, err := json.Marshal(names.Keys(w.Spec.Settings)) // want "unstable-order warning"
	if err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Message = string(data)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The order of a set's unsorted list.
type set struct{ client.Client }

func (r *set) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Members = sets.New(w.Spec.Targets...).UnsortedList() // want "unstable-order warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The order of a cached List, by index.
type indexed struct{ client.Client }

func (r *indexed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(w.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Members = make([]string, len(pods.Items))
	for i, pod := range pods.Items {
		w.Status.Members[i] = pod.Name // want "unstable-order warning"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The order of a lister, in a hand-written queue.
type handWritten struct {
	api    clientset.Interface
	lister clientset.WidgetLister
	queue  workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

func (c *handWritten) Run(ctx context.Context, informer clientset.WidgetInformer) error {
	enqueue := func(obj any) { c.queue.Add(cache.MetaObjectToName(obj.(*v1.Widget))) }
	_, err := informer.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    enqueue,
		UpdateFunc: func(_, obj any) { enqueue(obj) },
	})
	if err != nil {
		return err
	}
	for c.processNextItem(ctx) {
	}
	return nil
}

func (c *handWritten) processNextItem(ctx context.Context) bool {
	key, quit := c.queue.Get()
	if quit {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil {
		utilruntime.HandleError(err)
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

func (c *handWritten) sync(ctx context.Context, key cache.ObjectName) error {
	cached, err := c.lister.Widgets(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	all, err := c.lister.List(labels.Everything())
	if err != nil {
		return err
	}
	w := cached.DeepCopy()
	w.Status.Members = nil
	for _, other := range all {
		w.Status.Members = append(w.Status.Members, other.Name) // want "unstable-order warning"
	}
	_, err = c.api.Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

// The order in which goroutines finish.
type goroutines struct{ client.Client }

func (r *goroutines) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var (
		wg      sync.WaitGroup
		mu      sync.Mutex
		members []string
	)
	for _, target := range w.Spec.Targets {
		wg.Add(1)
		go func() {
			defer wg.Done()
			mu.Lock()
			defer mu.Unlock()
			members = append(members, target) // want "unstable-order warning"
		}()
	}
	wg.Wait()
	w.Status.Members = members
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The order defeats the guard.
type guarded struct{ client.Client }

func (r *guarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	members := names.Keys(w.Spec.Settings) // want "unstable-order warning"
	if slices.Equal(members, w.Status.Members) {
		return ctrl.Result{}, nil
	}
	w.Status.Members = members
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The order reaches only the guard.
type guardOnly struct{ client.Client }

func (r *guardOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if slices.Equal(names.Keys(w.Spec.Settings), w.Status.Members) { // want "unstable-order warning"
		return ctrl.Result{}, nil
	}
	w.Status.Members = slices.Sorted(maps.Keys(w.Spec.Settings))
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: sorted after it is stored.
type sorted struct{ client.Client }

func (r *sorted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Members = names.Keys(w.Spec.Settings)
	sort.Strings(w.Status.Members)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: sorted in another package, under a test of its length.
type sortedElsewhere struct{ client.Client }

func (r *sortedElsewhere) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	members := names.Keys(w.Spec.Settings)
	names.Tidy(members)
	w.Status.Members = members
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the List is sorted first.
type sortedList struct{ client.Client }

func (r *sortedList) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	sort.Slice(pods.Items, func(i, j int) bool { return pods.Items[i].Name < pods.Items[j].Name })
	w.Status.Members = nil
	for _, pod := range pods.Items {
		w.Status.Members = append(w.Status.Members, pod.Name)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: a reader held beside the client is live, and the server sorts.
type live struct {
	client.Client
	apiReader client.Reader
}

func (r *live) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.apiReader.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Members = nil
	for _, pod := range pods.Items {
		w.Status.Members = append(w.Status.Members, pod.Name)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: map to map, and a count.
type mapToMap struct{ client.Client }

func (r *mapToMap) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Settings, w.Status.Size = map[string]string{}, 0
	for name, value := range w.Spec.Settings {
		w.Status.Settings[name] = value
		w.Status.Size++
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: JSON sorts the keys of a map.
type marshalledMap struct{ client.Client }

func (r *marshalledMap) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	data, err := json.Marshal(w.Spec.Settings)
	if err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Message = string(data)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: compared as a set.
type asSet struct{ client.Client }

func (r *asSet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	members := names.Keys(w.Spec.Settings)
	if sets.New(members...).Equal(sets.New(w.Status.Members...)) {
		return ctrl.Result{}, nil
	}
	w.Status.Members = members
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: each goroutine has its own slot.
type slots struct{ client.Client }

func (r *slots) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var wg sync.WaitGroup
	members := make([]string, len(w.Spec.Targets))
	for i, target := range w.Spec.Targets {
		wg.Go(func() { members[i] = target })
	}
	wg.Wait()
	w.Status.Members = members
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
