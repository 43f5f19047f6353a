package refusedpatch

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

const labelled = `{"metadata":{"labels":{"tier":"gold"}}}`

// One of the two kinds is custom.
func EitherKind(ctx context.Context, c client.Client, pod *corev1.Pod, w *v1.Widget) error {
	var target client.Object = pod
	if w.Spec.Paused {
		target = w
	}
	return c.Patch(ctx, target, client.RawPatch(types.StrategicMergePatchType, []byte(labelled))) // want "refused-patch warning: .* of the Widget"
}

// Right: both are built in.
func EitherBuiltIn(ctx context.Context, c client.Client, pod *corev1.Pod, node *corev1.Node) error {
	var target client.Object = pod
	if node.Spec.Unschedulable {
		target = node
	}
	return c.Patch(ctx, target, client.RawPatch(types.StrategicMergePatchType, []byte(labelled)))
}
