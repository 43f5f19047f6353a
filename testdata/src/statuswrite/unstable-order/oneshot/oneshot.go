// Package oneshot has lists that only one reconcile builds, as of the objects that it has deleted or created.
package oneshot

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func saveNames(ctx context.Context, c client.Client, w *v1.Widget, names []string) error {
	if slices.Equal(w.Status.Members, names) {
		return nil
	}
	w.Status.Members = names
	return c.Status().Update(ctx, w)
}

// The next List lacks the deleted Pods.
type pruned struct{ client.Client }

func (r *pruned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	byName := map[string]*corev1.Pod{}
	for i := range pods.Items {
		byName[pods.Items[i].Name] = &pods.Items[i]
	}
	var names []string
	var errs []error
	for name, pod := range byName {
		if pod.Status.Phase == corev1.PodSucceeded {
			names = append(names, name)
			errs = append(errs, r.Delete(ctx, pod))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// Only the name comes from the List.
type prunedByName struct{ client.Client }

func (r *prunedByName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	var names []string
	for _, pod := range pods.Items {
		name := pod.Name
		if err := client.IgnoreNotFound(r.Delete(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: name}})); err != nil {
			return ctrl.Result{}, err
		}
		names = append(names, name)
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// A second loop deletes what the first has selected.
type prunedLater struct{ client.Client }

func (r *prunedLater) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	var names []string
	var finished []*corev1.Pod
	for i := range pods.Items {
		if pod := &pods.Items[i]; pod.Status.Phase == corev1.PodSucceeded {
			names = append(names, pod.Name)
			finished = append(finished, pod)
		}
	}
	for _, pod := range finished {
		if err := r.Delete(ctx, pod); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// A map gets its keys only along with a Delete.
type prunedSet struct{ client.Client }

func (r *prunedSet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	deleted := map[string]bool{}
	for i := range pods.Items {
		if err := r.Delete(ctx, &pods.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
		deleted[pods.Items[i].Name] = true
	}
	var names []string
	for name := range deleted {
		names = append(names, name)
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// So does a library's set.
type prunedLibrarySet struct{ client.Client }

func (r *prunedLibrarySet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	deleted := sets.New[string]()
	for i := range pods.Items {
		if err := r.Delete(ctx, &pods.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
		deleted.Insert(pods.Items[i].Name)
	}
	names := deleted.UnsortedList()
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// This set has other keys too.
type seededSet struct{ client.Client }

func (r *seededSet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	all := sets.New(w.Spec.Targets...)
	for i := range pods.Items {
		if err := r.Delete(ctx, &pods.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
		all.Insert(pods.Items[i].Name)
	}
	names := all.UnsortedList() // want "unstable-order warning"
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// A Create of a fixed name succeeds once.
type created struct{ client.Client }

func (r *created) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var names []string
	for name := range w.Spec.Settings {
		err := r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: name}})
		if apierrors.IsAlreadyExists(err) {
			continue
		}
		if err != nil {
			return ctrl.Result{}, err
		}
		names = append(names, name)
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// The next List has the created Pods.
type createdIfMissing struct{ client.Client }

func (r *createdIfMissing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	existing := map[string]bool{}
	for _, pod := range pods.Items {
		existing[pod.Name] = true
	}
	var names []string
	for name := range w.Spec.Settings {
		if existing[name] {
			continue
		}
		names = append(names, name)
		if err := r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: name}}); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// Only the first reconcile of the process reads the settings.
type migrated struct {
	client.Client
	isMigrated bool
}

func (r *migrated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !r.isMigrated {
		for name := range w.Spec.Settings {
			w.Status.Members = append(w.Status.Members, name)
		}
		r.isMigrated = true
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The flag follows the spec, so it may stay false.
type resumed struct {
	client.Client
	isPaused bool
}

func (r *resumed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !r.isPaused {
		w.Status.Members = nil
		for name := range w.Spec.Settings {
			w.Status.Members = append(w.Status.Members, name) // want "unstable-order warning"
		}
	}
	r.isPaused = w.Spec.Paused
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The Pods that are not deleted are listed again.
type kept struct{ client.Client }

func (r *kept) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	var names []string
	for i := range pods.Items {
		pod := &pods.Items[i]
		if pod.Status.Phase == corev1.PodSucceeded {
			if err := r.Delete(ctx, pod); err != nil {
				return ctrl.Result{}, err
			}
			continue
		}
		names = append(names, pod.Name) // want "unstable-order warning"
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// A paused Widget deletes nothing.
type dryRun struct{ client.Client }

func (r *dryRun) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	var names []string
	for i := range pods.Items {
		names = append(names, pods.Items[i].Name) // want "unstable-order warning"
		if !w.Spec.Paused {
			if err := r.Delete(ctx, &pods.Items[i]); err != nil {
				return ctrl.Result{}, err
			}
		}
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// The names come from the spec, whether or not their Pods exist.
type absent struct{ client.Client }

func (r *absent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var names []string
	for name := range w.Spec.Settings {
		if err := client.IgnoreNotFound(r.Delete(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: name}})); err != nil {
			return ctrl.Result{}, err
		}
		names = append(names, name) // want "unstable-order warning"
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// So do those of Pods that exist already.
type present struct{ client.Client }

func (r *present) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var names []string
	for name := range w.Spec.Settings {
		if err := client.IgnoreAlreadyExists(r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: name}})); err != nil {
			return ctrl.Result{}, err
		}
		names = append(names, name) // want "unstable-order warning"
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}

// The listed Pods outlive their Secrets.
type otherKind struct{ client.Client }

func (r *otherKind) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	var names []string
	for _, pod := range pods.Items {
		secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}}
		if err := client.IgnoreNotFound(r.Delete(ctx, secret)); err != nil {
			return ctrl.Result{}, err
		}
		names = append(names, pod.Name) // want "unstable-order warning"
	}
	return ctrl.Result{}, saveNames(ctx, r.Client, w, names)
}
