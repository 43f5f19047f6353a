package made

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// fmt prints a pointer inside a struct as its address, which is another one for each copy.
type address struct{ client.Client }

func (r *address) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Hash = fmt.Sprintf("%x", sha256.Sum256([]byte(fmt.Sprintf("%v", w.Spec)))) // want "unstable-value error: .*address"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *address) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: these fields hold no pointer.
type content struct{ client.Client }

func (r *content) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(fmt.Sprintf("%v %v", w.Spec.Targets, w.Spec.Settings))))
	w.Status.Hash = hash
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *content) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Each write gives the object a new resourceVersion to record.
type ownVersion struct{ client.Client }

func (r *ownVersion) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Hash = w.ResourceVersion // want "unstable-value error: .*own resourceVersion"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *ownVersion) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the version is that of another object.
type otherVersion struct{ client.Client }

func (r *otherVersion) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	settings := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, settings); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Hash = settings.ResourceVersion
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *otherVersion) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func password() []byte {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	text := make([]byte, 16)
	for i := range text {
		text[i] = letters[rand.Intn(len(letters))]
	}
	return text
}

// The letters are constants, but which ones are drawn is not.
type drawn struct{ client.Client }

func (r *drawn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, err
	}
	secret.Data = map[string][]byte{"password": password()} // want "unstable-value error: .*make it once"
	return ctrl.Result{}, r.Update(ctx, secret)
}

func (r *drawn) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.Secret{}).Complete(r)
}

// Right: a password that exists is carried over.
type kept struct{ client.Client }

func (r *kept) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, err
	}
	data := map[string][]byte{"password": password()}
	if old, ok := secret.Data["password"]; ok {
		data["password"] = old
	}
	secret.Data = data
	return ctrl.Result{}, r.Update(ctx, secret)
}

func (r *kept) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.Secret{}).Complete(r)
}

// The list gets two more items on every pass.
type spread struct{ client.Client }

func (r *spread) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	added := []string{"leader", "follower"}
	w.Status.Members = append(w.Status.Members, added...) // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *spread) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// A condition that is taken out and set again has a new time.
type removed struct{ client.Client }

func (r *removed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.RemoveStatusCondition(&w.Status.Conditions, "Ready")
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"}) // want "unstable-value warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *removed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the one that is taken out stays out.
type removesOther struct{ client.Client }

func (r *removesOther) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.RemoveStatusCondition(&w.Status.Conditions, "Degraded")
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *removesOther) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Deployments are not watched, but each pass for any other reason restarts the pods.
type restarts struct{ client.Client }

func (r *restarts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	live.Spec.Template.Annotations = map[string]string{"synced": time.Now().String()} // want "unstable-value warning: .*restarts its pods"
	return ctrl.Result{}, r.Update(ctx, live)
}

func (r *restarts) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: the pods do not carry this annotation, and nothing wakes the controller.
type stamps struct{ client.Client }

func (r *stamps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	live.Annotations = map[string]string{"synced": time.Now().String()}
	return ctrl.Result{}, r.Update(ctx, live)
}

func (r *stamps) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
