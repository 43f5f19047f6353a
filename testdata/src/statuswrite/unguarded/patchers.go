package unguarded

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	fluxpatch "github.com/fluxcd/pkg/runtime/patch"
	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Crossplane's predicate filters status writes, which makes it a note.
type crossplane struct{ client.Client }

func (r *crossplane) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "unguarded note"
}

func (r *crossplane) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).WithEventFilter(resource.DesiredStateChanged()).Complete(r)
}

// Right: Flux's patcher skips no-ops.
type flux struct{ client.Client }

func (r *flux) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	patcher := fluxpatch.NewSerialPatcher(w, r.Client)
	w.Status.Ready = true
	return ctrl.Result{}, patcher.Patch(ctx, w)
}

// Crossplane's applicator always patches, unless an option tells it when not to.
type applies struct{ client.Client }

func (r *applies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	applicator := resource.NewAPIPatchingApplicator(r.Client)
	if err := applicator.Apply(ctx, &corev1.ConfigMap{ObjectMeta: w.ObjectMeta}); err != nil { // want "unguarded note"
		return ctrl.Result{}, err
	}
	if err := applicator.Apply(ctx, &corev1.Service{ObjectMeta: w.ObjectMeta}, resource.MustBeControllableBy(w.UID)); err != nil { // want "unguarded note"
		return ctrl.Result{}, err
	}
	differs := func(live, desired runtime.Object) bool { return !cmp.Equal(live, desired) }
	err := applicator.Apply(ctx, &corev1.Secret{ObjectMeta: w.ObjectMeta}, resource.AllowUpdateIf(differs))
	return ctrl.Result{}, resource.Ignore(resource.IsNotAllowed, err)
}
