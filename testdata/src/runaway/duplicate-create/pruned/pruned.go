package pruned

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

func worker(w *v1.Widget) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: w.Name + "-"}}
}

// All but the first are deleted.
type tail struct{ client.Client }

func (r *tail) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	if len(list.Items) == 0 {
		return ctrl.Result{}, r.Create(ctx, worker(w)) // want "duplicate-create note"
	}
	for _, extra := range list.Items[1:] {
		if err := r.Delete(ctx, &extra); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// The same by an index.
type fromSecond struct{ client.Client }

func (r *fromSecond) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	if len(list.Items) == 0 {
		return ctrl.Result{}, r.Create(ctx, worker(w)) // want "duplicate-create note"
	}
	for i := 1; i < len(list.Items); i++ {
		if err := r.Delete(ctx, &list.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// The same by a branch.
type skipsFirst struct{ client.Client }

func (r *skipsFirst) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	if len(list.Items) == 0 {
		return ctrl.Result{}, r.Create(ctx, worker(w)) // want "duplicate-create note"
	}
	for i := range list.Items {
		if i == 0 {
			continue
		}
		if err := r.Delete(ctx, &list.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// It starts afresh when it finds several.
type afresh struct{ client.Client }

func (r *afresh) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	if len(list.Items) == 0 {
		return ctrl.Result{}, r.Create(ctx, worker(w)) // want "duplicate-create note"
	}
	if len(list.Items) > 1 {
		for i := range list.Items {
			if err := r.Delete(ctx, &list.Items[i]); err != nil {
				return ctrl.Result{}, err
			}
		}
	}
	return ctrl.Result{}, nil
}

// Others may have used the name by then.
type published struct{ client.Client }

func (r *published) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	if len(list.Items) == 0 {
		pod := worker(w)
		if err := r.Create(ctx, pod); err != nil { // want "duplicate-create warning"
			return ctrl.Result{}, err
		}
		w.Status.Message = pod.Name
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	if len(list.Items) > 1 {
		for i := range list.Items {
			if err := r.Delete(ctx, &list.Items[i]); err != nil {
				return ctrl.Result{}, err
			}
		}
	}
	return ctrl.Result{}, nil
}

// Those that have failed are deleted, and a second healthy one stays.
type onlyFailed struct{ client.Client }

func (r *onlyFailed) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	if len(list.Items) == 0 {
		return ctrl.Result{}, r.Create(ctx, worker(w)) // want "duplicate-create warning"
	}
	for _, pod := range list.Items {
		if pod.Status.Phase == corev1.PodFailed {
			if err := r.Delete(ctx, &pod); err != nil {
				return ctrl.Result{}, err
			}
		}
	}
	return ctrl.Result{}, nil
}

// Replicas cannot share one derived name.
type replicas struct{ client.Client }

func (r *replicas) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	var list corev1.PodList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for range int(w.Spec.Size) - len(list.Items) {
		if err := r.Create(ctx, worker(w)); err != nil { // want "duplicate-create warning.*keep expectations"
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
