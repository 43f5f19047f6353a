package ties

import (
	"context"
	"slices"
	"sort"
	"strings"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Pods of all namespaces are sorted by name alone.
type byName struct{ client.Client }

func (r *byName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	sort.Slice(list.Items, func(i, j int) bool { return list.Items[i].Name < list.Items[j].Name })
	w.Status.Members = nil
	for _, item := range list.Items {
		w.Status.Members = append(w.Status.Members, item.Namespace+"/"+item.Name) // want "unstable-order warning: .*sort by Name"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// So are custom resources, whose namespace the code reads.
type custom struct{ client.Client }

func (r *custom) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var list v1.WidgetList
	if err := r.List(ctx, &list, client.HasLabels{"app"}); err != nil {
		return ctrl.Result{}, err
	}
	slices.SortFunc(list.Items, func(a, b v1.Widget) int { return strings.Compare(a.GetName(), b.GetName()) })
	w.Status.Members = nil
	for _, item := range list.Items {
		w.Status.Members = append(w.Status.Members, item.Namespace+"/"+item.Name) // want "unstable-order warning: .*sort by Name"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: they are of one namespace.
type oneNamespace struct{ client.Client }

func (r *oneNamespace) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var list corev1.PodList
	if err := r.List(ctx, &list, client.InNamespace(w.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	sort.Slice(list.Items, func(i, j int) bool { return list.Items[i].Name < list.Items[j].Name })
	w.Status.Members = nil
	for _, item := range list.Items {
		w.Status.Members = append(w.Status.Members, item.Namespace+"/"+item.Name)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: the namespace breaks the ties.
type byKey struct{ client.Client }

func (r *byKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	sort.Slice(list.Items, func(i, j int) bool { return key(&list.Items[i]) < key(&list.Items[j]) })
	w.Status.Members = nil
	for _, item := range list.Items {
		w.Status.Members = append(w.Status.Members, item.Namespace+"/"+item.Name)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func key(pod *corev1.Pod) string { return pod.Namespace + "/" + pod.Name }

// Right: Nodes have no namespace.
type nodes struct{ client.Client }

func (r *nodes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var list corev1.NodeList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	sort.Slice(list.Items, func(i, j int) bool { return list.Items[i].Name < list.Items[j].Name })
	w.Status.Members = nil
	for _, item := range list.Items {
		w.Status.Members = append(w.Status.Members, item.Spec.ProviderID)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Two Pods can be made in one second.
type byAge struct{ client.Client }

func (r *byAge) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var list corev1.PodList
	if err := r.List(ctx, &list, client.InNamespace(w.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	sort.Slice(list.Items, func(i, j int) bool {
		return list.Items[i].CreationTimestamp.Before(&list.Items[j].CreationTimestamp)
	})
	w.Status.Members = nil
	for _, item := range list.Items {
		w.Status.Members = append(w.Status.Members, item.Name) // want "unstable-order warning: .*sort by CreationTimestamp"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Two may be on one node.
type byNode struct{ client.Client }

func (r *byNode) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var list corev1.PodList
	if err := r.List(ctx, &list, client.InNamespace(w.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	sort.Slice(list.Items, func(i, j int) bool { return list.Items[i].Spec.NodeName < list.Items[j].Spec.NodeName })
	w.Status.Members = nil
	for _, item := range list.Items {
		w.Status.Members = append(w.Status.Members, item.Name) // want "unstable-order note: .*sort by NodeName"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// References with a namespace are sorted by name.
type references struct{ client.Client }

func (r *references) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	var refs []corev1.ObjectReference
	for _, item := range list.Items {
		refs = append(refs, corev1.ObjectReference{Namespace: item.Namespace, Name: item.Name})
	}
	sort.Slice(refs, func(i, j int) bool { return refs[i].Name < refs[j].Name })
	w.Status.Members = nil
	for _, item := range refs {
		w.Status.Members = append(w.Status.Members, item.Namespace+"/"+item.Name) // want "unstable-order warning: .*sort by Name"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Right: a copy is sorted.
type copied struct{ client.Client }

func (r *copied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var list corev1.PodList
	if err := r.List(ctx, &list, client.InNamespace(w.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	pods := make([]corev1.Pod, len(list.Items))
	copy(pods, list.Items)
	sort.Slice(pods, func(i, j int) bool { return pods[i].Name < pods[j].Name })
	w.Status.Members = nil
	for _, item := range pods {
		w.Status.Members = append(w.Status.Members, item.Spec.NodeName)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
