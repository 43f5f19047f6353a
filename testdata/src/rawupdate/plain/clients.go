package plain

import (
	"context"

	operatorv1 "github.com/openshift/api/operator/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/clientset"
)

// The Update is the fallback of a function that otherwise applies.
func applyOrUpdate(ctx context.Context, configMaps corev1client.ConfigMapInterface, live *corev1.ConfigMap, canApply bool) error {
	if canApply {
		desired := corev1ac.ConfigMap(live.Name, live.Namespace).WithData(map[string]string{"mode": "on"})
		_, err := configMaps.Apply(ctx, desired, metav1.ApplyOptions{FieldManager: "widgets"})
		return err
	}
	live.Data["mode"] = "on"
	_, err := configMaps.Update(ctx, live, metav1.UpdateOptions{})
	return err
}

// An Update that follows the apply is no fallback.
func applyThenUpdate(ctx context.Context, configMaps corev1client.ConfigMapInterface) error {
	live, err := configMaps.Apply(ctx, corev1ac.ConfigMap("settings", "system"), metav1.ApplyOptions{FieldManager: "widgets"})
	if err != nil {
		return err
	}
	live.Data = map[string]string{"mode": "on"}
	_, err = configMaps.Update(ctx, live, metav1.UpdateOptions{}) // want "plain warning"
	return err
}

// A decorator of a client leaves retries to its callers.
type loggingClient struct{ client.Client }

func (c loggingClient) Update(ctx context.Context, obj client.Object, opts ...client.UpdateOption) error {
	klog.Info("updating ", obj.GetName())
	return c.Client.Update(ctx, obj, opts...)
}

// So does a method of library-go's operator client.
type widgetOperator struct{ widgets clientset.WidgetInterface }

func (c widgetOperator) UpdateOperatorStatus(ctx context.Context, version string, in *operatorv1.OperatorStatus) (*operatorv1.OperatorStatus, error) {
	w, err := c.widgets.Get(ctx, "cluster", metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	w.ResourceVersion = version
	w.Status.Count = int64(len(in.Conditions))
	_, err = c.widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return in, err
}
