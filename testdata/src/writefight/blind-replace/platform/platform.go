package platform

import (
	"context"
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "example.com/fixtures/api/v1"
)

// The pull secrets are left behind.
type partly struct{ client.Client }

func (r *partly) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ServiceAccount{}).Complete(reconcile.AsReconciler(r.Client, r))
}

func (r *partly) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	want := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	live := &corev1.ServiceAccount{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	want.Annotations, want.Secrets = live.Annotations, live.Secrets
	return ctrl.Result{}, r.Update(ctx, want) // want "blind-replace warning"
}

// Right: all that the platform writes is carried over.
type wholly struct{ client.Client }

func (r *wholly) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	want := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	live := &corev1.ServiceAccount{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	want.Annotations, want.Secrets, want.ImagePullSecrets = live.Annotations, live.Secrets, live.ImagePullSecrets
	return ctrl.Result{}, r.Update(ctx, want)
}

// The revision is erased, but its return causes no write.
type narrow struct{ client.Client }

func (r *narrow) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	want := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	if live.Spec.Paused == want.Spec.Paused {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, want) // want "blind-replace note"
}

// Its own child, behind its own stamp.
type stamped struct{ client.Client }

func (r *stamped) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	want := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name, Annotations: map[string]string{"image": w.Spec.Image}}}
	live := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	if err := ctrl.SetControllerReference(w, want, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if live.Annotations["image"] == w.Spec.Image {
		return ctrl.Result{}, nil
	}
	want.ResourceVersion = live.ResourceVersion
	return ctrl.Result{}, r.Update(ctx, want) // want "blind-replace note"
}

// The server puts the address back.
type service struct{ client.Client }

func (r *service) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	live := &corev1.Service{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return ctrl.Result{}, err
	}
	live.Spec = corev1.ServiceSpec{Selector: w.Spec.Settings} // want "blind-replace note"
	return ctrl.Result{}, r.Update(ctx, live)
}

func scaler(target string) *autoscalingv2.HorizontalPodAutoscaler {
	return &autoscalingv2.HorizontalPodAutoscaler{Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{Kind: "Deployment", Name: target},
	}}
}

// The autoscaler sets the replicas too.
type fixed struct{ client.Client }

func (r *fixed) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, d, func() error {
		d.Spec.Replicas = w.Spec.Replicas // want "blind-replace warning"
		return nil
	}); err != nil || w.Spec.Paused {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, scaler(w.Name))
}

// Right: only at creation.
type initial struct{ client.Client }

func (r *initial) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, d, func() error {
		if d.CreationTimestamp.IsZero() {
			d.Spec.Replicas = w.Spec.Replicas
		}
		return nil
	}); err != nil || w.Spec.Paused {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, scaler(w.Name))
}

// Right: only where there is no autoscaler.
type unscaled struct{ client.Client }

func (r *unscaled) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, d, func() error {
		if w.Spec.Paused {
			d.Spec.Replicas = w.Spec.Replicas
		}
		return nil
	}); err != nil || w.Spec.Paused {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, scaler(w.Name))
}

// Right: the autoscaler has another target.
type another struct{ client.Client }

func (r *another) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, d, func() error {
		d.Spec.Replicas = w.Spec.Replicas
		return nil
	}); err != nil || w.Spec.Paused {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, scaler(w.Name+"-workers"))
}

// The difference from the live object to a desired one.
func ToDesired(ctx context.Context, k kubernetes.Interface, name string) error {
	live, err := k.CoreV1().ServiceAccounts("system").Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	before, _ := json.Marshal(live)
	after, _ := json.Marshal(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: name}, Secrets: live.Secrets})
	data, err := strategicpatch.CreateTwoWayMergePatch(before, after, live)
	if err != nil {
		return err
	}
	_, err = k.CoreV1().ServiceAccounts("system").Patch(ctx, name, types.StrategicMergePatchType, data, metav1.PatchOptions{}) // want "blind-replace note"
	return err
}

// A field is replaced between the two encodings.
func InDifference(ctx context.Context, k kubernetes.Interface, name string) error {
	live, err := k.CoreV1().ServiceAccounts("system").Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	before, _ := json.Marshal(live)
	live.Annotations = map[string]string{"owner": "billing"} // want "blind-replace warning"
	after, _ := json.Marshal(live)
	data, err := strategicpatch.CreateTwoWayMergePatch(before, after, live)
	if err != nil {
		return err
	}
	_, err = k.CoreV1().ServiceAccounts("system").Patch(ctx, name, types.StrategicMergePatchType, data, metav1.PatchOptions{})
	return err
}

// What was offered to Create is a desired object, wherever it comes from.
func Upsert(ctx context.Context, k kubernetes.Interface, want *corev1.ServiceAccount) error {
	accounts := k.CoreV1().ServiceAccounts(want.Namespace)
	if _, err := accounts.Create(ctx, want, metav1.CreateOptions{}); !apierrors.IsAlreadyExists(err) {
		return err
	}
	live, err := accounts.Get(ctx, want.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if want.Secrets = live.Secrets; equality.Semantic.DeepDerivative(want, live) {
		return nil
	}
	_, err = accounts.Update(ctx, want, metav1.UpdateOptions{}) // want "blind-replace warning"
	return err
}
