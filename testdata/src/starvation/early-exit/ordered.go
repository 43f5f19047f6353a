package earlyexit

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// Right: the items share one typed client, however often the loop asks for it.
type oneTypedClient struct {
	clients clientset.Interface
}

func (r *oneTypedClient) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	for _, namespace := range w.Spec.Targets {
		if err := r.clients.Widgets(namespace).Delete(ctx, w.Name, metav1.DeleteOptions{}); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Right: the loop picks what to delete.
type picksVictims struct{ client.Client }

func (r *picksVictims) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var secrets corev1.SecretList
	if err := r.List(ctx, &secrets); err != nil {
		return ctrl.Result{}, err
	}
	for i := range secrets.Items {
		if slices.Contains(w.Spec.Targets, secrets.Items[i].Name) {
			continue
		}
		if err := r.Delete(ctx, &secrets.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Right: a budget is carried from round to round.
type carriesBudget struct{ client.Client }

func (r *carriesBudget) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var deployments appsv1.DeploymentList
	if err := r.List(ctx, &deployments); err != nil {
		return ctrl.Result{}, err
	}
	budget := w.Spec.Size
	for i := range deployments.Items {
		if budget == 0 {
			break
		}
		deployments.Items[i].Spec.Paused = false
		if err := r.Update(ctx, &deployments.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
		budget--
	}
	return ctrl.Result{}, nil
}

// Right: a deletion has to wait for every item in any case.
type underDeletion struct{ client.Client }

func (r *underDeletion) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var secrets corev1.SecretList
	if err := r.List(ctx, &secrets); err != nil {
		return ctrl.Result{}, err
	}
	for i := range secrets.Items {
		if err := r.Delete(ctx, &secrets.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Right: the failure is final, so no later pass is held up.
type finalFailure struct{ client.Client }

func (r *finalFailure) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var secrets corev1.SecretList
	if err := r.List(ctx, &secrets); err != nil {
		return ctrl.Result{}, err
	}
	for i := range secrets.Items {
		if err := r.Delete(ctx, &secrets.Items[i]); err != nil {
			return ctrl.Result{}, reconcile.TerminalError(err)
		}
	}
	return ctrl.Result{}, nil
}

// Right: only the item with a given name is written.
type onlyNamedItem struct{ client.Client }

func (r *onlyNamedItem) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var deployments appsv1.DeploymentList
	if err := r.List(ctx, &deployments); err != nil {
		return ctrl.Result{}, err
	}
	for i := range deployments.Items {
		if d := &deployments.Items[i]; d.Name == w.Name {
			d.Spec.Paused = w.Spec.Paused
			if err := r.Update(ctx, d); err != nil {
				return ctrl.Result{}, err
			}
		}
	}
	return ctrl.Result{}, nil
}
