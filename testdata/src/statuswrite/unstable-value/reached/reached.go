package reached

import (
	"context"
	"fmt"
	"math/rand"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuswrite/defaulted-guard/build"
)

type handler struct {
	client.Client
	event runtime.Object
}

// The later cases of a type switch are as ordinary as the first.
func (h *handler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	switch o := h.event.(type) {
	case *corev1.Secret:
		return ctrl.Result{}, nil
	case *v1.Widget:
		w := o.DeepCopy()
		w.Status.Message = time.Now().String() // want "unstable-value error"
		return ctrl.Result{}, h.Status().Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func (h *handler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(h)
}

func byName(list []appsv1.Deployment) map[string]appsv1.Deployment {
	index := map[string]appsv1.Deployment{}
	for _, d := range list {
		index[d.Name] = d
	}
	return index
}

// The next pass finds the Deployment in the index again, and restarts its pods again.
type indexed struct{ client.Client }

func (r *indexed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	list := &appsv1.DeploymentList{}
	if err := r.List(ctx, list); err != nil {
		return ctrl.Result{}, err
	}
	spec := build.Deployment(w).Spec
	spec.Template.Spec.Containers[0].Args = []string{fmt.Sprint("--secret=", rand.Int())}
	live, exists := byName(list.Items)[w.Name]
	if !exists {
		return ctrl.Result{}, r.Create(ctx, &appsv1.Deployment{Spec: spec})
	}
	live.Spec = spec // want "unstable-value warning: .*restarts its pods"
	return ctrl.Result{}, r.Update(ctx, &live)
}

func (r *indexed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
