package gates

import (
	"context"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Gateway is something outside the cluster.
type Gateway interface {
	IsUp() bool
	Has(name string) bool
	Open(name string)
	EnsureRoute(name string) bool
}

// A probe that the pass cannot change is a gate.
type probed struct {
	client.Client
	gateway Gateway
}

func (r *probed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !r.gateway.IsUp() {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	w.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *probed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the pass goes on to change what the probe says.
type opened struct {
	client.Client
	gateway Gateway
}

func (r *opened) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if r.gateway.Has(w.Name) {
		return ctrl.Result{}, nil
	}
	r.gateway.Open(w.Name)
	w.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *opened) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A name that suggests an action lowers the finding, and proves nothing.
type ensured struct {
	client.Client
	gateway Gateway
}

func (r *ensured) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if r.gateway.EnsureRoute(w.Name) {
		w.Status.Message = time.Now().String() // want "unstable-value note"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *ensured) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A field of the status that the pass does not store is a gate.
type otherField struct{ client.Client }

func (r *otherField) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "Failed" {
		return ctrl.Result{}, nil
	}
	w.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *otherField) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// So is an annotation, though the pass sets another.
type otherKey struct{ client.Client }

func (r *otherKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Annotations["paused"] == "true" {
		return ctrl.Result{}, nil
	}
	w.Annotations["seen"] = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Update(ctx, w)
}

func (r *otherKey) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the annotation that is tested is the one that is set.
type sameKey struct{ client.Client }

func (r *sameKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, ok := w.Annotations["seen"]; ok {
		return ctrl.Result{}, nil
	}
	w.Annotations["seen"] = time.Now().String()
	return ctrl.Result{}, r.Update(ctx, w)
}

func (r *sameKey) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The phase that the pass stores leads the same way again.
type samePhase struct{ client.Client }

func (r *samePhase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase != "Failed" {
		w.Status.Phase = "Running"
		w.Status.Message = time.Now().String() // want "unstable-value error"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *samePhase) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A phase that only may advance stays, and is stamped meanwhile.
type mayAdvance struct{ client.Client }

func (r *mayAdvance) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "Running" {
		if w.Spec.Paused {
			w.Status.Phase = "Paused"
		}
		w.Status.Message = time.Now().String() // want "unstable-value error"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *mayAdvance) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the phase advances one way or the other.
type alwaysAdvances struct{ client.Client }

func (r *alwaysAdvances) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "" {
		if w.Spec.Paused {
			w.Status.Phase = "Paused"
		} else {
			w.Status.Phase = "Running"
		}
		w.Status.Message = time.Now().String()
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *alwaysAdvances) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: a flag tells that the phase has advanced.
type advancedByFlag struct{ client.Client }

func (r *advancedByFlag) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "Running" {
		moved := false
		if w.Spec.Paused {
			w.Status.Phase, moved = "Paused", true
		}
		if moved {
			w.Status.Message = time.Now().String()
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *advancedByFlag) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the flag is set below a guard and a gate.
type nestedFlag struct{ client.Client }

func (r *nestedFlag) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	moved := false
	if w.Status.Size != w.Spec.Size {
		if !w.Spec.Paused {
			w.Status.Size, moved = w.Spec.Size, true
		}
	}
	if moved {
		w.Status.Message = time.Now().String()
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *nestedFlag) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Agreement is how steady state looks.
type stampsWhenEqual struct{ client.Client }

func (r *stampsWhenEqual) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Size != w.Spec.Size {
		w.Status.Size = w.Spec.Size
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	w.Status.Size = w.Spec.Size
	w.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *stampsWhenEqual) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func isOutdated(w *v1.Widget) bool {
	if w.Status.Hash == "" {
		return false
	}
	return w.Status.Hash != w.Spec.Image
}

// The same, where a helper asks.
type afterHelper struct{ client.Client }

func (r *afterHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if isOutdated(w) {
		return ctrl.Result{}, nil
	}
	w.Status.Hash = w.Spec.Image
	w.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *afterHelper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the other answer of that helper.
type behindHelper struct{ client.Client }

func (r *behindHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !isOutdated(w) {
		return ctrl.Result{}, nil
	}
	w.Status.Hash = w.Spec.Image
	w.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *behindHelper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: a search with a flag finds what the pass has added.
type searched struct{ client.Client }

func (r *searched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	found := false
	for _, member := range w.Status.Members {
		if member == w.Spec.Image {
			found = true
		}
	}
	if !found {
		w.Status.Members = append(w.Status.Members, w.Spec.Image)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *searched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A table that the pass only reads is a gate.
type fromTable struct {
	client.Client
	skip map[string]bool
}

func (r *fromTable) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if r.skip[w.Name] {
		return ctrl.Result{}, nil
	}
	w.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *fromTable) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the pass remembers that it has been here.
type remembers struct {
	client.Client
	done map[string]bool
}

func (r *remembers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if r.done[w.Name] {
		return ctrl.Result{}, nil
	}
	r.done[w.Name] = true
	w.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *remembers) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: likewise in a sync.Map.
type remembersSafely struct {
	client.Client
	done sync.Map
}

func (r *remembersSafely) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, done := r.done.LoadOrStore(w.Name, true); done {
		return ctrl.Result{}, nil
	}
	w.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *remembersSafely) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// An object that is missing stays so.
type whileMissing struct{ client.Client }

func (r *whileMissing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); apierrors.IsNotFound(err) {
		w.Status.Message = time.Now().String() // want "unstable-value error"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *whileMissing) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: unless the pass creates it.
type createsMissing struct{ client.Client }

func (r *createsMissing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, secret); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *createsMissing) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
