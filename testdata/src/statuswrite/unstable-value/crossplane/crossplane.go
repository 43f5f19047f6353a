package crossplane

import (
	"context"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Bucket struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status xpv2.ConditionedStatus
}

func (b *Bucket) DeepCopyObject() runtime.Object {
	return &Bucket{b.TypeMeta, *b.ObjectMeta.DeepCopy(), *b.Status.DeepCopy()}
}

// Right: Crossplane's conditions are made with the current time, but SetConditions keeps the old one.
type sets struct{ client.Client }

func (r *sets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	b := &Bucket{}
	if err := r.Get(ctx, req.NamespacedName, b); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	b.Status.SetConditions(xpv2.Available())
	return ctrl.Result{}, r.Status().Update(ctx, b)
}

func (r *sets) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&Bucket{}).Complete(r)
}

// The list is assigned, time and all.
type assigns struct{ client.Client }

func (r *assigns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	b := &Bucket{}
	if err := r.Get(ctx, req.NamespacedName, b); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	b.Status.Conditions = []xpv2.Condition{xpv2.Available()} // want "unstable-value warning"
	return ctrl.Result{}, r.Status().Update(ctx, b)
}

func (r *assigns) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&Bucket{}).Complete(r)
}
