package earlyexit

import (
	"context"
	"errors"
	"fmt"
	"math/rand"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/starvation/early-exit/store"
)

// A client for each item, and a write in a generic function in another package.
type clusters struct {
	client.Client
	remote map[string]client.Client
}

func (r *clusters) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for name, c := range r.remote {
		if err := store.Create(ctx, c, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
			return ctrl.Result{}, fmt.Errorf("cluster %s: %w", name, err) // want "early-exit warning"
		}
	}
	return ctrl.Result{}, nil
}

// A shuffled order.
type shuffled struct{ client.Client }

func (r *shuffled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	targets := slices.Clone(w.Spec.Targets)
	rand.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	for _, name := range targets {
		if err := r.Create(ctx, settings(name)); err != nil {
			return ctrl.Result{}, err // want "early-exit warning"
		}
	}
	return ctrl.Result{}, nil
}

// Errors are collected on another branch.
type halfCollected struct{ client.Client }

func (r *halfCollected) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var errs []error
	for _, name := range w.Spec.Targets {
		if err := r.Get(ctx, client.ObjectKey{Name: name}, &corev1.Namespace{}); err != nil {
			errs = append(errs, err)
			continue
		}
		if err := r.Create(ctx, settings(name)); err != nil {
			return ctrl.Result{}, err // want "early-exit warning"
		}
	}
	return ctrl.Result{}, errors.Join(errs...)
}

// The items of a lister, in a hand-written queue.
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
	if err != nil {
		return err
	}
	for _, child := range children {
		paused := child.DeepCopy()
		paused.Spec.Paused = cached.Spec.Paused
		if _, err := c.api.Widgets(child.Namespace).Update(ctx, paused, metav1.UpdateOptions{}); err != nil {
			return err // want "early-exit note"
		}
	}
	return nil
}

// A return inside a range over a function is the reconciler's.
type rangeFunc struct{ client.Client }

func (r *rangeFunc) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var secrets corev1.SecretList
	if err := r.List(ctx, &secrets, client.MatchingLabels{"widget": w.Name}); err != nil {
		return ctrl.Result{}, err
	}
	for secret := range slices.Values(secrets.Items) {
		secret.Data = nil
		if err := r.Update(ctx, &secret); err != nil {
			return ctrl.Result{}, err // want "early-exit note"
		}
	}
	return ctrl.Result{}, nil
}

// The namespaces that a spec names are independent, and nothing shows that one of them fails for long.
type unknown struct{ client.Client }

func (r *unknown) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, name := range w.Spec.Targets {
		if err := r.Create(ctx, settings(name)); err != nil {
			return ctrl.Result{}, err // want "early-exit note"
		}
	}
	return ctrl.Result{}, nil
}

// Right: a fixed list of steps.
type steps struct{ client.Client }

func (r *steps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, obj := range []client.Object{&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}, settings(w.Namespace)} {
		if err := r.Create(ctx, obj); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Right: the results feed one later write.
type gathered struct{ client.Client }

func (r *gathered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var members []string
	for _, name := range w.Spec.Targets {
		secret := &corev1.Secret{}
		if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: name}, secret); err != nil {
			return ctrl.Result{}, err
		}
		members = append(members, string(secret.UID))
	}
	w.Status.Members = members
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the loop collects its errors, and stops only when it is cancelled.
type collected struct{ client.Client }

func (r *collected) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var secrets corev1.SecretList
	if err := r.List(ctx, &secrets, client.MatchingLabels{"widget": w.Name}); err != nil {
		return ctrl.Result{}, err
	}
	var errs []error
	for i := range secrets.Items {
		if err := ctx.Err(); err != nil {
			return ctrl.Result{}, err
		}
		if err := r.Delete(ctx, &secrets.Items[i]); err != nil {
			errs = append(errs, err)
		}
	}
	return ctrl.Result{}, utilerrors.NewAggregate(errs)
}

// Right: no reconciler calls this.
func Purge(ctx context.Context, c client.Client) error {
	var secrets corev1.SecretList
	if err := c.List(ctx, &secrets); err != nil {
		return err
	}
	for i := range secrets.Items {
		if err := c.Delete(ctx, &secrets.Items[i]); err != nil {
			return err
		}
	}
	return nil
}

func settings(namespace string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "settings"}}
}
