package distinct

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The test only keeps out duplicates, since each pass starts from nothing.
type emptied struct{ client.Client }

func (r *emptied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	list := &corev1.NodeList{}
	if err := r.List(ctx, list); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Members = nil
	for _, n := range list.Items {
		if zone := n.Labels["zone"]; !slices.Contains(w.Status.Members, zone) {
			w.Status.Members = append(w.Status.Members, zone) // want "unstable-order warning"
		}
	}
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

func (r *emptied) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: what an earlier pass has listed keeps its place.
type kept struct{ client.Client }

func (r *kept) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	list := &corev1.NodeList{}
	if err := r.List(ctx, list); err != nil {
		return ctrl.Result{}, err
	}
	for _, n := range list.Items {
		if zone := n.Labels["zone"]; !slices.Contains(w.Status.Members, zone) {
			w.Status.Members = append(w.Status.Members, zone)
		}
	}
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

func (r *kept) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The list is in a status that each pass makes anew.
type fresh struct{ client.Client }

func (r *fresh) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	list := &corev1.NodeList{}
	if err := r.List(ctx, list); err != nil {
		return ctrl.Result{}, err
	}
	status := &v1.WidgetStatus{}
	for _, n := range list.Items {
		if zone := n.Labels["zone"]; !slices.Contains(status.Members, zone) {
			status.Members = append(status.Members, zone) // want "unstable-order warning"
		}
	}
	w.Status = *status
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

func (r *fresh) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
