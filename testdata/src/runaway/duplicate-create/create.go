package duplicatecreate

import (
	"context"
	"errors"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilrand "k8s.io/apimachinery/pkg/util/rand"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/runaway/duplicate-create/store"
)

func newJob(w *v1.Widget) *batchv1.Job {
	return &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: w.Name + "-"}}
}

// A generated name, guarded by nothing.
type unguarded struct{ client.Client }

func (r *unguarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, newJob(w)) // want "duplicate-create warning"
}

// A random name, guarded by a cached List.
type cachedList struct{ client.Client }

func (r *cachedList) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"widget": w.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{}, nil
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name + "-" + utilrand.String(5)}}
	return ctrl.Result{}, r.Create(ctx, pod) // want "duplicate-create warning"
}

// Guarded by the status of the cached owner, and created by a generic function in another package.
type cachedOwner struct{ client.Client }

func (r *cachedOwner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "Started" {
		return ctrl.Result{}, nil
	}
	if err := store.Create(ctx, r.Client, newJob(w)); err != nil { // want "duplicate-create warning"
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Started"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Guarded by a lister, in a hand-written queue.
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
	children, err := c.lister.List(labels.SelectorFromSet(labels.Set{"parent": cached.Name}))
	if err != nil || len(children) > 0 {
		return err
	}
	child := &v1.Widget{ObjectMeta: metav1.ObjectMeta{GenerateName: cached.Name + "-"}}
	_, err = c.api.Widgets(key.Namespace).Create(ctx, child, metav1.CreateOptions{}) // want "duplicate-create warning"
	return err
}

// Right: expectations cover the cache's lag.
type expecting struct {
	client.Client
	expectations *store.Expectations
}

func (r *expecting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !r.expectations.SatisfiedExpectations(req.String()) {
		return ctrl.Result{}, nil
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"widget": w.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(jobs.Items) > 0 {
		return ctrl.Result{}, nil
	}
	r.expectations.ExpectCreations(req.String(), 1)
	return ctrl.Result{}, r.Create(ctx, newJob(w))
}

// Right: a live List.
type liveList struct {
	client.Client
	apiReader client.Reader
}

func (r *liveList) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var jobs batchv1.JobList
	if err := r.apiReader.List(ctx, &jobs, client.MatchingLabels{"widget": w.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(jobs.Items) > 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, newJob(w))
}

// Right: a live read of the owner.
type liveOwner struct {
	client.Client
	widgets clientset.WidgetInterface
}

func (r *liveOwner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live, err := r.widgets.Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil || live.Status.Phase == "Started" {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, newJob(live)); err != nil {
		return ctrl.Result{}, err
	}
	live.Status.Phase = "Started"
	return ctrl.Result{}, r.Status().Update(ctx, live)
}

// Right: a name derived from the owner cannot be created twice.
type derivedName struct{ client.Client }

func (r *derivedName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: fmt.Sprintf("%s-%d", w.Name, w.Generation)}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, job))
}

// Right: events, reviews and requests are meant to be made anew.
type transient struct{ client.Client }

func (r *transient) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	generated := metav1.ObjectMeta{GenerateName: w.Name + "-"}
	return ctrl.Result{}, errors.Join(
		r.Create(ctx, &corev1.Event{ObjectMeta: generated}),
		r.Create(ctx, &authorizationv1.SubjectAccessReview{ObjectMeta: generated}),
		r.Create(ctx, &certificatesv1.CertificateSigningRequest{ObjectMeta: generated}),
	)
}

// Right: no reconciler calls this.
func RunNow(ctx context.Context, c client.Client, w *v1.Widget) error {
	return c.Create(ctx, newJob(w))
}
