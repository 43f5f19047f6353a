package purpose

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	appsv1ac "k8s.io/client-go/applyconfigurations/apps/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/clientset"
)

// The status write is an alternative, and does not help this one.
func Either(ctx context.Context, c client.Client, key client.ObjectKey, modern bool) error {
	pod := &corev1.Pod{}
	if err := c.Get(ctx, key, pod); err != nil {
		return err
	}
	pod.Status.Message = "drained"
	if modern {
		return c.Status().Update(ctx, pod)
	}
	return c.Update(ctx, pod) // want "wrong-endpoint error"
}

// Right: this write is for the finalizer, and the next pass sends the status.
func FinalizerFirst(ctx context.Context, c client.Client, key client.ObjectKey) error {
	pod := &corev1.Pod{}
	if err := c.Get(ctx, key, pod); err != nil {
		return err
	}
	pod.Status.Message = "drained"
	if controllerutil.AddFinalizer(pod, "example.com/drain") {
		return c.Update(ctx, pod)
	}
	return c.Status().Update(ctx, pod)
}

// A flag that a loop sets decides the write.
func Flagged(ctx context.Context, widgets clientset.WidgetInterface, name string, kinds []string) error {
	w, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	dirty := false
	for _, kind := range kinds {
		if meta.IsStatusConditionTrue(w.Status.Conditions, kind) {
			continue
		}
		meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: kind, Status: metav1.ConditionTrue})
		dirty = true
	}
	if dirty {
		_, err = widgets.Update(ctx, w, metav1.UpdateOptions{}) // want "wrong-endpoint error"
	}
	return err
}

// Whatever the callback does, the write is there for the status.
func Compared(ctx context.Context, c client.Client, key client.ObjectKey, observe func(*corev1.Node)) error {
	node := &corev1.Node{}
	if err := c.Get(ctx, key, node); err != nil {
		return err
	}
	before := node.DeepCopy()
	observe(node)
	if equality.Semantic.DeepEqual(before.Status, node.Status) {
		return nil
	}
	return c.Update(ctx, node) // want "wrong-endpoint error"
}

// Right: the spec may be what differs.
func ComparedBoth(ctx context.Context, c client.Client, key client.ObjectKey, observe func(*corev1.Node)) error {
	node := &corev1.Node{}
	if err := c.Get(ctx, key, node); err != nil {
		return err
	}
	before := node.DeepCopy()
	observe(node)
	if equality.Semantic.DeepEqual(before.Status, node.Status) && equality.Semantic.DeepEqual(before.Spec, node.Spec) {
		return nil
	}
	return c.Update(ctx, node)
}

// Right: a change of the status is the occasion for a label.
func LabelsOnChange(ctx context.Context, c client.Client, before, node *corev1.Node) error {
	if equality.Semantic.DeepEqual(before.Status, node.Status) {
		return nil
	}
	node.Labels["example.com/changed"] = "true"
	return c.Update(ctx, node)
}

// The mutate function sets a status.
func Ensured(ctx context.Context, c client.Client, name string) error {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: name}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, d, func() error { // want "wrong-endpoint error"
		d.Spec.Paused = true
		d.Status.Replicas = 1
		return nil
	})
	return err
}

// Right: CreateOrPatch sends each part to its endpoint.
func Patched(ctx context.Context, c client.Client, name string) error {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: name}}
	_, err := controllerutil.CreateOrPatch(ctx, c, d, func() error {
		d.Spec.Paused = true
		d.Status.Replicas = 1
		return nil
	})
	return err
}

// An apply of the main resource with a status.
func Applied(ctx context.Context, c client.Client, name string) error {
	pod := corev1ac.Pod(name, "system").WithLabels(map[string]string{"drained": "true"}).WithStatus(corev1ac.PodStatus().WithMessage("drained"))
	return c.Apply(ctx, pod, client.FieldOwner("drain")) // want "wrong-endpoint error"
}

// An apply of the status with only a spec.
func AppliedSpec(ctx context.Context, k kubernetes.Interface, name string) error {
	d := appsv1ac.Deployment(name, "system").WithSpec(appsv1ac.DeploymentSpec().WithPaused(true))
	_, err := k.AppsV1().Deployments("system").ApplyStatus(ctx, d, metav1.ApplyOptions{FieldManager: "pause"}) // want "wrong-endpoint error"
	return err
}

// Right: one configuration goes to both endpoints.
func AppliedTwice(ctx context.Context, k kubernetes.Interface, name string) error {
	pod := corev1ac.Pod(name, "system").WithLabels(map[string]string{"drained": "true"}).WithStatus(corev1ac.PodStatus().WithMessage("drained"))
	if _, err := k.CoreV1().Pods("system").Apply(ctx, pod, metav1.ApplyOptions{FieldManager: "drain"}); err != nil {
		return err
	}
	_, err := k.CoreV1().Pods("system").ApplyStatus(ctx, pod, metav1.ApplyOptions{FieldManager: "drain"})
	return err
}
