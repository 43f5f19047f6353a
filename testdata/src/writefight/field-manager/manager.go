package fieldmanager

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	appsv1ac "k8s.io/client-go/applyconfigurations/apps/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/writefight/field-manager/ssa"
)

// The second apply deletes the fields of the first.
type twoSets struct{ client.Client }

func (r *twoSets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	data := corev1ac.ConfigMap("settings", "system").WithData(w.Spec.Settings)
	if err := r.Apply(ctx, data, client.FieldOwner("settings"), client.ForceOwnership); err != nil {
		return ctrl.Result{}, err
	}
	labelled := corev1ac.ConfigMap("settings", "system").WithLabels(map[string]string{"tier": "web"})
	return ctrl.Result{}, r.Apply(ctx, labelled, client.FieldOwner("settings"), client.ForceOwnership) // want "field-manager error"
}

func (r *twoSets) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The same through a typed client.
func Typed(ctx context.Context, secrets corev1client.SecretInterface) error {
	opts := metav1.ApplyOptions{FieldManager: "tokens", Force: true}
	if _, err := secrets.Apply(ctx, corev1ac.Secret("token", "system").WithType(corev1.SecretTypeOpaque), opts); err != nil {
		return err
	}
	_, err := secrets.Apply(ctx, corev1ac.Secret("token", "system").WithFinalizers("example.com/in-use"), opts) // want "field-manager error"
	return err
}

// The same through a generic function in another package.
type acrossPackages struct{ client.Client }

func (r *acrossPackages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := ssa.Apply(ctx, r.Client, appsv1ac.Deployment("web", "system").WithSpec(appsv1ac.DeploymentSpec().WithReplicas(w.Spec.Size))); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, ssa.Apply(ctx, r.Client, appsv1ac.Deployment("web", "system").WithLabels(map[string]string{"tier": "web"})) // want "field-manager error"
}

func (r *acrossPackages) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: a manager for each set of fields.
func TwoManagers(ctx context.Context, c client.Client, data map[string]string) error {
	if err := c.Apply(ctx, corev1ac.ConfigMap("split", "system").WithData(data), client.FieldOwner("split-data")); err != nil {
		return err
	}
	return c.Apply(ctx, corev1ac.ConfigMap("split", "system").WithLabels(data), client.FieldOwner("split-labels"))
}

// Right: different objects.
func TwoObjects(ctx context.Context, c client.Client, data map[string]string) error {
	if err := c.Apply(ctx, corev1ac.ConfigMap("first", "system").WithData(data), client.FieldOwner("pair")); err != nil {
		return err
	}
	return c.Apply(ctx, corev1ac.ConfigMap("second", "system").WithLabels(data), client.FieldOwner("pair"))
}

// Right: the main resource and its status are tracked apart.
func MainAndStatus(ctx context.Context, c client.Client) error {
	spec := appsv1ac.Deployment("api", "system").WithSpec(appsv1ac.DeploymentSpec().WithReplicas(3))
	if err := c.Apply(ctx, spec, client.FieldOwner("api")); err != nil {
		return err
	}
	status := appsv1ac.Deployment("api", "system").WithStatus(appsv1ac.DeploymentStatus().WithReplicas(3))
	return c.Status().Apply(ctx, status, client.FieldOwner("api"))
}

// Right: exclusive branches.
type exclusive struct{ client.Client }

func (r *exclusive) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused {
		return ctrl.Result{}, r.Apply(ctx, corev1ac.ConfigMap("mode", "system").WithLabels(map[string]string{"paused": "true"}), client.FieldOwner("mode"))
	}
	return ctrl.Result{}, r.Apply(ctx, corev1ac.ConfigMap("mode", "system").WithData(w.Spec.Settings), client.FieldOwner("mode"))
}

func (r *exclusive) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// Right: an empty apply gives up the fields on purpose.
func Release(ctx context.Context, c client.Client) error {
	if err := c.Apply(ctx, corev1ac.ConfigMap("lock", "system").WithFinalizers("example.com/in-use"), client.FieldOwner("lock")); err != nil {
		return err
	}
	return c.Apply(ctx, corev1ac.ConfigMap("lock", "system"), client.FieldOwner("lock"))
}
