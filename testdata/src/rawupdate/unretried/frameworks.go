package unretried

import (
	"context"

	operatorv1 "github.com/openshift/api/operator/v1"
	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/resource/resourceapply"
	"github.com/openshift/library-go/pkg/operator/v1helpers"
	"github.com/rancher/wrangler/v3/pkg/generic"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/klog/v2"

	v1 "example.com/fixtures/api/v1"
)

// library-go: resourceapply never retries, and here its error is only logged.
type operator struct {
	core   corev1client.CoreV1Interface
	status v1helpers.OperatorClient
}

func (o *operator) sync(ctx context.Context, syncCtx factory.SyncContext) error {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: "settings"}}
	if _, _, err := resourceapply.ApplyConfigMap(ctx, o.core, syncCtx.Recorder(), cm); err != nil { // want "unretried warning"
		klog.ErrorS(err, "write failed")
	}
	// Right: this helper retries.
	available := operatorv1.OperatorCondition{Type: "Available", Status: operatorv1.ConditionTrue}
	if _, _, err := v1helpers.UpdateStatus(ctx, o.status, v1helpers.UpdateConditionFn(available)); err != nil {
		klog.ErrorS(err, "write failed")
	}
	return nil
}

func NewOperator(o *operator, recorder events.Recorder) factory.Controller {
	return factory.New().WithSync(o.sync).WithInformers(o.status.Informer()).ToController("operator", recorder)
}

// wrangler: a client with no context.
func Wrangler(widgets generic.ClientInterface[*v1.Widget, *v1.WidgetList], w *v1.Widget) {
	if _, err := widgets.Update(w); err != nil { // want "unretried warning"
		klog.ErrorS(err, "write failed")
	}
}

// The dynamic client.
func Dynamic(ctx context.Context, resource dynamic.ResourceInterface, u *unstructured.Unstructured) {
	if _, err := resource.UpdateStatus(ctx, u, metav1.UpdateOptions{}); err != nil { // want "unretried warning"
		klog.ErrorS(err, "write failed")
	}
}
