package unlockedlist

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/lostwrite/unlocked-list/store"
)

// A finalizer on a kind that is not the controller's own.
type foreignFinalizer struct{ client.Client }

func (r *foreignFinalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(secret.DeepCopy())
	controllerutil.AddFinalizer(secret, "example.com/in-use")
	return ctrl.Result{}, r.Patch(ctx, secret, base) // want "unlocked-list warning"
}

func (r *foreignFinalizer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// An owner reference added to an object that others own too.
type sharedOwner struct{ client.Client }

func (r *sharedOwner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(secret.DeepCopy())
	if err := controllerutil.SetOwnerReference(w, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Patch(ctx, secret, base) // want "unlocked-list warning"
}

func (r *sharedOwner) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The patch is sent by a generic function in another package.
type acrossPackages struct{ client.Client }

func (r *acrossPackages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node := &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.Image}, node); err != nil {
		return ctrl.Result{}, err
	}
	before := node.DeepCopy()
	node.Finalizers = append(node.Finalizers, "example.com/drain")
	return ctrl.Result{}, store.Send(ctx, r.Client, before, node) // want "unlocked-list warning"
}

func (r *acrossPackages) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A controller's finalizer on its own kind, which others in this package finalize too.
type ownFinalizer struct{ client.Client }

func (r *ownFinalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	controllerutil.AddFinalizer(w, "example.com/cleanup")
	return ctrl.Result{}, r.Patch(ctx, w, base) // want "unlocked-list warning"
}

func (r *ownFinalizer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// So is a framework's patch helper.
type patchHelper struct{ client.Client }

func (r *patchHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "token"}, secret); err != nil {
		return ctrl.Result{}, err
	}
	helper, err := patch.NewHelper(secret, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.AddFinalizer(secret, "example.com/in-use")
	return ctrl.Result{}, helper.Patch(ctx, secret) // want "unlocked-list note"
}

func (r *patchHelper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: an optimistic lock.
func Locked(ctx context.Context, c client.Client, secret *corev1.Secret) error {
	base := client.MergeFromWithOptions(secret.DeepCopy(), client.MergeFromWithOptimisticLock{})
	controllerutil.AddFinalizer(secret, "example.com/in-use")
	return c.Patch(ctx, secret, base)
}

// Right: options in a variable may hold a lock.
func UnknownOptions(ctx context.Context, c client.Client, secret *corev1.Secret, opts []client.MergeFromOption) error {
	base := client.MergeFromWithOptions(secret.DeepCopy(), opts...)
	controllerutil.AddFinalizer(secret, "example.com/in-use")
	return c.Patch(ctx, secret, base)
}

// Right: a strategic merge keeps other entries.
func Strategic(ctx context.Context, c client.Client, secret *corev1.Secret) error {
	base := client.StrategicMergeFrom(secret.DeepCopy())
	controllerutil.AddFinalizer(secret, "example.com/in-use")
	return c.Patch(ctx, secret, base)
}

// Right: so does an apply.
func Apply(ctx context.Context, c client.Client, w *v1.Widget) error {
	secret := corev1ac.Secret("token", w.Namespace).WithFinalizers("example.com/in-use")
	return c.Apply(ctx, secret, client.FieldOwner("widgets"))
}

// Right: the owner reference of the controller's own child.
type ownChild struct{ client.Client }

func (r *ownChild) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(cm.DeepCopy())
	if err := controllerutil.SetControllerReference(w, cm, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Patch(ctx, cm, base)
}

func (r *ownChild) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// Right: conditions that no other controller sets.
type soleWriter struct{ client.Client }

func (r *soleWriter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

func (r *soleWriter) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: maps are merged by key.
func Labels(ctx context.Context, c client.Client, secret *corev1.Secret) error {
	base := client.MergeFrom(secret.DeepCopy())
	metav1.SetMetaDataLabel(&secret.ObjectMeta, "tier", "web")
	return c.Patch(ctx, secret, base)
}
