package wrongendpoint

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
	"example.com/fixtures/lostwrite/wrong-endpoint/store"
)

// Status sent by a plain Update.
func StatusByUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Update(ctx, w) // want "wrong-endpoint error"
}

// Status sent by a plain Patch.
func StatusByPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	base := client.MergeFrom(w.DeepCopy())
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
	return c.Patch(ctx, w, base) // want "wrong-endpoint error"
}

// Spec sent by a status write.
func SpecByStatus(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "wrong-endpoint error"
	return err
}

// A finalizer removed, and sent by a deferred status write.
type finalizer struct{ client.Client }

func (r *finalizer) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		err = errors.Join(err, r.Status().Update(ctx, w)) // want "wrong-endpoint error"
	}()
	controllerutil.RemoveFinalizer(w, "example.com/cleanup")
	return ctrl.Result{}, nil
}

// Labels set through an accessor, and sent by a generic function in another package.
func Labels(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.SetLabels(map[string]string{"tier": "web"})
	return store.SaveStatus(ctx, c, w) // want "wrong-endpoint error"
}

// A marker is evidence enough of a status subresource.
func Marked(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &v1.Gizmo{}
	if err := c.Get(ctx, key, g); err != nil {
		return err
	}
	g.Status.Ready = true
	return c.Update(ctx, g) // want "wrong-endpoint error"
}

// Built-in kinds have one.
func JobStatus(ctx context.Context, cs kubernetes.Interface) error {
	job, err := cs.BatchV1().Jobs("default").Get(ctx, "backup", metav1.GetOptions{})
	if err != nil {
		return err
	}
	job.Status.StartTime = nil
	_, err = cs.BatchV1().Jobs("default").Update(ctx, job, metav1.UpdateOptions{}) // want "wrong-endpoint error"
	return err
}

// A Deployment's status write drops labels.
func DeploymentLabels(ctx context.Context, c client.Client, key client.ObjectKey) error {
	d := &appsv1.Deployment{}
	if err := c.Get(ctx, key, d); err != nil {
		return err
	}
	d.Labels["tier"] = "web"
	return c.Status().Update(ctx, d) // want "wrong-endpoint error"
}

// Right: it stores annotations.
func DeploymentAnnotations(ctx context.Context, c client.Client, key client.ObjectKey) error {
	d := &appsv1.Deployment{}
	if err := c.Get(ctx, key, d); err != nil {
		return err
	}
	d.Annotations["example.com/seen"] = "true"
	return c.Status().Update(ctx, d)
}

// Right: a Pod's stores labels.
func PodLabels(ctx context.Context, c client.Client, key client.ObjectKey) error {
	pod := &corev1.Pod{}
	if err := c.Get(ctx, key, pod); err != nil {
		return err
	}
	pod.Labels["tier"] = "web"
	return c.Status().Update(ctx, pod)
}

// Right: nothing shows that a Gadget has a status subresource.
func NoSubresource(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &v1.Gadget{}
	if err := c.Get(ctx, key, g); err != nil {
		return err
	}
	g.Status.Ready = true
	return c.Update(ctx, g)
}

// Right: a later write sends the status.
func Later(ctx context.Context, widgets clientset.WidgetInterface, name string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Size = 3
	w.Status.Ready = true
	saved, err := widgets.Update(ctx, w, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	w.ResourceVersion = saved.ResourceVersion
	_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

// Right: each change goes to its own endpoint.
func Each(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	if err := store.SaveStatus(ctx, c, w); err != nil {
		return err
	}
	w.Spec.Size = 3
	return c.Update(ctx, w)
}

// Right: the status subresource by name.
func ByName(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.SubResource("status").Update(ctx, w)
}

// Right: a subresource in a variable may be the status.
func Unknown(ctx context.Context, c client.Client, key client.ObjectKey, sub string) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.SubResource(sub).Update(ctx, w)
}

// Right: cluster-api's helper writes to both endpoints.
func Helper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	helper, err := patch.NewHelper(w, c)
	if err != nil {
		return err
	}
	w.Spec.Size, w.Status.Ready = 3, true
	return helper.Patch(ctx, w)
}

// Right: the resourceVersion is not a change.
func Version(ctx context.Context, c client.Client, key client.ObjectKey, old *v1.Widget) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	old.ResourceVersion = w.ResourceVersion
	old.Status.Ready = true
	return c.Status().Update(ctx, old)
}
