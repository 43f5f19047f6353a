package computed

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/clientset"
)

// A constant.
func Constant(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	return c.Patch(ctx, pod, client.RawPatch(types.MergePatchType, []byte(`{"status":{"message":"drained"}}`))) // want "wrong-endpoint error"
}

// A template, with a hole in a string and one for a value.
func Template(ctx context.Context, widgets clientset.WidgetInterface, name, image string, size int) error {
	text := fmt.Sprintf(`{"spec":{"image":"%s","size":%d}}`, image, size)
	_, err := widgets.Patch(ctx, name, types.MergePatchType, []byte(text), metav1.PatchOptions{}, "status") // want "wrong-endpoint error"
	return err
}

// Right: the word is only the key of a label.
func Label(ctx context.Context, c client.Client, pod *corev1.Pod, value string) error {
	return c.Patch(ctx, pod, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"labels":{"status":"`+value+`"}}}`)))
}

// Maps.
func Maps(ctx context.Context, c client.Client, pod *corev1.Pod, message string) error {
	data, _ := json.Marshal(map[string]any{"status": map[string]any{"message": message}})
	return c.Patch(ctx, pod, client.RawPatch(types.MergePatchType, data)) // want "wrong-endpoint error"
}

// Right: the same bytes go to both endpoints.
func Twice(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	both := client.RawPatch(types.MergePatchType, []byte(`{"spec":{"activeDeadlineSeconds":5},"status":{"message":"drained"}}`))
	return errors.Join(c.Patch(ctx, pod, both), c.Status().Patch(ctx, pod, both))
}

type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// A JSON patch.
func Operations(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	data, _ := json.Marshal([]operation{{Op: "replace", Path: "/status/message", Value: "drained"}})
	return c.Patch(ctx, pod, client.RawPatch(types.JSONPatchType, data)) // want "wrong-endpoint error"
}

// Right: the status is only tested.
func Tested(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	data, _ := json.Marshal([]operation{{Op: "test", Path: "/status/phase", Value: "Running"}, {Op: "add", Path: "/metadata/labels/up", Value: "true"}})
	return c.Patch(ctx, pod, client.RawPatch(types.JSONPatchType, data))
}

// A JSON patch as text.
func OperationText(ctx context.Context, c client.Client, pod *corev1.Pod, i int) error {
	data := fmt.Appendf(nil, `[{"op":"remove","path":"/status/conditions/%d"}]`, i)
	return c.Patch(ctx, pod, client.RawPatch(types.JSONPatchType, data)) // want "wrong-endpoint error"
}

type applied struct{ data []byte }

func (applied) Type() types.PatchType                { return types.ApplyPatchType }
func (a applied) Data(client.Object) ([]byte, error) { return a.data, nil }

// An apply configuration, in a type of patch of the project's own.
func OwnType(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	data, _ := json.Marshal(corev1ac.Pod(pod.Name, pod.Namespace).WithStatus(corev1ac.PodStatus().WithMessage("drained")))
	return c.Patch(ctx, pod, applied{data}) // want "wrong-endpoint error"
}

// The difference of two encodings.
func Difference(ctx context.Context, k kubernetes.Interface, name string) error {
	live, err := k.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	before, _ := json.Marshal(live)
	live.Status.Phase = corev1.NodeRunning
	after, _ := json.Marshal(live)
	data, err := strategicpatch.CreateTwoWayMergePatch(before, after, live)
	if err != nil {
		return err
	}
	_, err = k.CoreV1().Nodes().Patch(ctx, name, types.StrategicMergePatchType, data, metav1.PatchOptions{}) // want "wrong-endpoint error"
	return err
}

// Right: it goes to the status.
func DifferenceToStatus(ctx context.Context, k kubernetes.Interface, name string) error {
	live, err := k.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	before, _ := json.Marshal(live)
	live.Status.Phase = corev1.NodeRunning
	after, _ := json.Marshal(live)
	data, err := strategicpatch.CreateTwoWayMergePatch(before, after, live)
	if err != nil {
		return err
	}
	_, err = k.CoreV1().Nodes().Patch(ctx, name, types.StrategicMergePatchType, data, metav1.PatchOptions{}, "status")
	return err
}

// The status is copied out and back before it is encoded.
func CopiedBack(ctx context.Context, c client.Client, key client.ObjectKey) error {
	pod := &corev1.Pod{}
	if err := c.Get(ctx, key, pod); err != nil {
		return err
	}
	status := pod.Status
	status.Message = "drained"
	pod.Status = status
	data, _ := json.Marshal(map[string]any{"status": pod.Status})
	return c.Patch(ctx, pod, client.RawPatch(types.MergePatchType, data)) // want "wrong-endpoint error"
}
