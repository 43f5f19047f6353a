package hooks

import (
	"context"
	"errors"
	"reflect"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/defaulted-guard/build"
)

// hooks is what one kind of child brings to the sync that all of them share.
type hooks interface {
	Desired(w *v1.Widget) (client.Object, error)
	Empty() client.Object
	Update(ctx context.Context, c client.Client, live, desired runtime.Object) error
}

type child struct {
	client.Client
	hooks hooks
}

func (c *child) sync(ctx context.Context, w *v1.Widget) error {
	desired, err := c.hooks.Desired(w)
	if err != nil {
		return err
	}
	live := c.hooks.Empty()
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); apierrors.IsNotFound(err) {
		return c.Create(ctx, desired)
	} else if err != nil {
		return err
	}
	return c.hooks.Update(ctx, c.Client, live, desired)
}

// The desired Deployment is made by a function that the constructor was handed, and is kept for later passes.
type deployments struct {
	sync.Mutex
	make func(*v1.Widget) *appsv1.Deployment
	kept *appsv1.Deployment
}

func newDeployments(make func(*v1.Widget) *appsv1.Deployment) hooks { return &deployments{make: make} }

func (d *deployments) Desired(w *v1.Widget) (client.Object, error) {
	d.Lock()
	defer d.Unlock()
	if d.kept == nil {
		d.kept = d.make(w)
	}
	return d.kept, nil
}

func (*deployments) Empty() client.Object { return &appsv1.Deployment{} }

func (*deployments) Update(ctx context.Context, c client.Client, a, b runtime.Object) error {
	live, isLive := a.(*appsv1.Deployment)
	desired, isDesired := b.(*appsv1.Deployment)
	if !isLive || !isDesired {
		return errors.New("not a Deployment")
	}
	if reflect.DeepEqual(live.Spec.Template.Spec.Containers, desired.Spec.Template.Spec.Containers) { // want "defaulted-guard warning"
		return nil
	}
	live.Spec = desired.Spec
	return c.Update(ctx, live)
}

// Right: the server adds nothing to a ConfigMap's data.
type settings struct{ kept *corev1.ConfigMap }

func (s *settings) Desired(w *v1.Widget) (client.Object, error) {
	if s.kept == nil {
		s.kept = &corev1.ConfigMap{Data: w.Spec.Settings}
	}
	return s.kept, nil
}

func (*settings) Empty() client.Object { return &corev1.ConfigMap{} }

func (*settings) Update(ctx context.Context, c client.Client, a, b runtime.Object) error {
	live, desired := a.(*corev1.ConfigMap), b.(*corev1.ConfigMap)
	if reflect.DeepEqual(live.Data, desired.Data) {
		return nil
	}
	live.Data = desired.Data
	return c.Update(ctx, live)
}

type Reconciler struct {
	client.Client
	children []*child
}

func New(c client.Client) *Reconciler {
	return &Reconciler{c, []*child{{c, &settings{}}, {c, newDeployments(build.Deployment)}}}
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var errs []error
	for _, c := range r.children {
		errs = append(errs, c.sync(ctx, w))
	}
	return ctrl.Result{}, errors.Join(errs...)
}
