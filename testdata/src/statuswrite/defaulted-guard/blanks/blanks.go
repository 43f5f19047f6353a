package blanks

import (
	"context"
	"reflect"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// syncByScheme makes the live object's blank after the desired one.
func syncByScheme(ctx context.Context, c client.Client, desired client.Object, options ...cmp.Option) error {
	blank, err := c.Scheme().New(desired.GetObjectKind().GroupVersionKind())
	if err != nil {
		return err
	}
	live := blank.(client.Object)
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); err != nil {
		return err
	}
	if cmp.Diff(live, desired, options...) == "" { // want "defaulted-guard warning"
		return nil
	}
	desired.SetResourceVersion(live.GetResourceVersion())
	return c.Update(ctx, desired)
}

// syncByReflection makes the live object's blank after the desired one.
func syncByReflection(ctx context.Context, c client.Client, desired client.Object, options ...cmp.Option) error {
	live := reflect.New(reflect.TypeOf(desired).Elem()).Interface().(client.Object)
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); err != nil {
		return err
	}
	if cmp.Diff(live, desired, options...) == "" { // want "defaulted-guard warning"
		return nil
	}
	desired.SetResourceVersion(live.GetResourceVersion())
	return c.Update(ctx, desired)
}

// syncData makes the live object's blank after the desired one.
func syncData(ctx context.Context, c client.Client, desired client.Object, options ...cmp.Option) error {
	blank, err := c.Scheme().New(desired.GetObjectKind().GroupVersionKind())
	if err != nil {
		return err
	}
	live := blank.(client.Object)
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); err != nil {
		return err
	}
	if cmp.Diff(live, desired, options...) == "" {
		return nil
	}
	desired.SetResourceVersion(live.GetResourceVersion())
	return c.Update(ctx, desired)
}

// The Service has defaults.
type byScheme struct{ client.Client }

func (r *byScheme) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	desired := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	desired.Spec.Selector = map[string]string{"app": req.Name}
	return ctrl.Result{}, syncByScheme(ctx, r.Client, desired, cmpopts.IgnoreFields(corev1.Service{}, "TypeMeta", "ObjectMeta", "Status"))
}

// So it has here.
type byReflection struct{ client.Client }

func (r *byReflection) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	desired := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	desired.Spec.Selector = map[string]string{"app": req.Name}
	return ctrl.Result{}, syncByReflection(ctx, r.Client, desired, cmpopts.IgnoreFields(corev1.Service{}, "TypeMeta", "ObjectMeta", "Status"))
}

// A ConfigMap has none.
type data struct{ client.Client }

func (r *data) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}, Data: map[string]string{"app": req.Name}}
	return ctrl.Result{}, syncData(ctx, r.Client, desired, cmpopts.IgnoreFields(corev1.ConfigMap{}, "TypeMeta", "ObjectMeta"))
}

// syncByKind replaces a Job, and updates anything else.
func syncByKind(ctx context.Context, c client.Client, desired client.Object) error {
	live := reflect.New(reflect.TypeOf(desired).Elem()).Interface().(client.Object)
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); apierrors.IsNotFound(err) {
		return c.Create(ctx, desired)
	}
	if cmp.Equal(live, desired) { // want "defaulted-guard warning: .*Update sends a request"
		return nil
	}
	if live.GetObjectKind().GroupVersionKind().Kind == "Job" {
		return c.Delete(ctx, live)
	}
	desired.SetResourceVersion(live.GetResourceVersion())
	return c.Update(ctx, desired)
}

// A ConfigMap never takes the branch for a Job.
type noJob struct{ client.Client }

func (r *noJob) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, syncByKind(ctx, r.Client, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: req.Name}})
}

// The comparison is of no use, but only the first pass comes to it.
type once struct {
	client.Client
	synced bool
}

func (r *once) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if req.Name == "" {
		r.synced = false
		return ctrl.Result{}, nil
	}
	if r.synced {
		return ctrl.Result{}, nil
	}
	live, desired := &corev1.ConfigMap{}, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: req.Name}}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	r.synced = true
	if cmp.Equal(live, desired) { // want "defaulted-guard note: .*never holds Update back"
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, desired)
}

// The check knows what an unset type comes back as.
type allowsFor struct{ client.Client }

func (r *allowsFor) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live, desired := &corev1.Secret{}, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: req.Name}}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	if desired.Type == live.Type || len(desired.Type) == 0 && live.Type == corev1.SecretTypeOpaque {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, desired)
}
