package lasting

import (
	"context"
	"fmt"
	"sort"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A namespace that is terminating refuses every Create.
type namespaces struct{ client.Client }

func (r *namespaces) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.NamespaceList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for _, ns := range list.Items {
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: ns.Name, Name: w.Name}}
		if err := client.IgnoreAlreadyExists(r.Create(ctx, settings)); err != nil {
			return ctrl.Result{}, err // want "early-exit warning"
		}
	}
	return ctrl.Result{}, nil
}

// One user's bad number of replicas is refused for as long as it stays.
type usersSpec struct{ client.Client }

func (r *usersSpec) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list v1.WidgetList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for _, item := range list.Items {
		d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: item.Name}}
		d.Spec.Replicas = item.Spec.Replicas
		if err := client.IgnoreAlreadyExists(r.Create(ctx, d)); err != nil {
			return ctrl.Result{}, err // want "early-exit warning"
		}
	}
	return ctrl.Result{}, nil
}

// A callee refuses an item for its state.
type judged struct{ client.Client }

func (r *judged) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list v1.WidgetList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for i := range list.Items {
		if err := r.open(ctx, &list.Items[i]); err != nil {
			return ctrl.Result{}, err // want "early-exit warning"
		}
	}
	return ctrl.Result{}, nil
}

func (r *judged) open(ctx context.Context, item *v1.Widget) error {
	if item.Spec.Image == "" {
		return fmt.Errorf("widget %s has no image", item.Name)
	}
	base := client.MergeFrom(item.DeepCopy())
	item.Spec.Paused = false
	return r.Patch(ctx, item, base)
}

// The kind is the user's choice.
type anyKind struct{ client.Client }

func (r *anyKind) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list v1.WidgetList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for _, item := range list.Items {
		request := &unstructured.Unstructured{}
		request.SetKind(w.Spec.Settings["kind"])
		request.SetName(item.Name)
		if err := r.Create(ctx, request); err != nil {
			return ctrl.Result{}, err // want "early-exit warning"
		}
	}
	return ctrl.Result{}, nil
}

// The same small patch of objects that are all alike fails for all, or soon for none.
type alike struct{ client.Client }

func (r *alike) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list v1.WidgetList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for _, item := range list.Items {
		base := client.MergeFrom(item.DeepCopy())
		delete(item.Labels, "trial")
		if err := r.Patch(ctx, &item, base); err != nil {
			return ctrl.Result{}, err // want "early-exit note"
		}
	}
	return ctrl.Result{}, nil
}

// Right: what is deleted is not listed again.
type clears struct{ client.Client }

func (r *clears) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.SecretList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for i := range list.Items {
		if err := r.Delete(ctx, &list.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Right: a rolling restart must stop at the first item that fails.
type rolling struct{ client.Client }

func (r *rolling) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list appsv1.DeploymentList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for _, d := range list.Items {
		base := client.MergeFrom(d.DeepCopy())
		d.Spec.Template.Annotations = w.Spec.Settings
		if err := r.Patch(ctx, &d, base); err != nil {
			return ctrl.Result{}, err
		}
		time.Sleep(time.Minute)
	}
	return ctrl.Result{}, nil
}

// Right: the loop fills a map that is published in one write.
type whole struct{ client.Client }

func (r *whole) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.SecretList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	index := map[string]string{}
	for _, secret := range list.Items {
		base := client.MergeFrom(secret.DeepCopy())
		secret.Labels = w.Labels
		if err := r.Patch(ctx, &secret, base); err != nil {
			return ctrl.Result{}, err
		}
		index[secret.Name] = string(secret.UID)
	}
	w.Status.Settings = index
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The sort only makes the order steady.
type sortedNamespaces struct{ client.Client }

func (r *sortedNamespaces) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.NamespaceList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	sort.Slice(list.Items, func(i, j int) bool { return list.Items[i].Name < list.Items[j].Name })
	for _, ns := range list.Items {
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: ns.Name, Name: w.Name}}
		if err := client.IgnoreAlreadyExists(r.Create(ctx, settings)); err != nil {
			return ctrl.Result{}, err // want "early-exit warning"
		}
	}
	return ctrl.Result{}, nil
}

// Right: the accessor gives the same client for every manifest.
type oneClient struct{ clients map[string]client.Client }

func (r *oneClient) home() client.Client { return r.clients[""] }

func (r *oneClient) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	for _, name := range w.Spec.Targets {
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: name}}
		if err := client.IgnoreAlreadyExists(r.home().Create(ctx, settings)); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Each round connects to the item's own cluster first.
type remote struct {
	client.Client
	clients map[string]client.Client
}

func (r *remote) connect(name string) (client.Client, error) {
	if c := r.clients[name]; c != nil {
		return c, nil
	}
	return nil, context.DeadlineExceeded
}

func (r *remote) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list v1.WidgetList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for _, item := range list.Items {
		c, err := r.connect(item.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
		if err := client.IgnoreAlreadyExists(c.Create(ctx, settings)); err != nil {
			return ctrl.Result{}, err // want "early-exit warning"
		}
	}
	return ctrl.Result{}, nil
}
