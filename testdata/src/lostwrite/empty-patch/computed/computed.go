package computed

import (
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes"
)

// Both encodings have the change.
func Late(ctx context.Context, k kubernetes.Interface, name string) error {
	live, err := k.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	live.Spec.Unschedulable = true
	before, _ := json.Marshal(live)
	after, _ := json.Marshal(live)
	data, err := strategicpatch.CreateTwoWayMergePatch(before, after, live)
	if err != nil {
		return err
	}
	_, err = k.CoreV1().Nodes().Patch(ctx, name, types.StrategicMergePatchType, data, metav1.PatchOptions{}) // want "empty-patch error"
	return err
}

// Right: the change comes between them.
func InTime(ctx context.Context, k kubernetes.Interface, name string) error {
	live, err := k.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	before, _ := json.Marshal(live)
	live.Spec.Unschedulable = true
	after, _ := json.Marshal(live)
	data, err := strategicpatch.CreateTwoWayMergePatch(before, after, live)
	if err != nil {
		return err
	}
	_, err = k.CoreV1().Nodes().Patch(ctx, name, types.StrategicMergePatchType, data, metav1.PatchOptions{})
	return err
}
