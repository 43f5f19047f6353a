package discarded

import (
	"context"

	operatorv1 "github.com/openshift/api/operator/v1"
	"github.com/openshift/library-go/pkg/operator/v1helpers"
	"github.com/rancher/wrangler/v3/pkg/generic"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// library-go.
func LibraryGo(ctx context.Context, operator v1helpers.OperatorClient, condition operatorv1.OperatorCondition) {
	v1helpers.UpdateStatus(ctx, operator, v1helpers.UpdateConditionFn(condition)) // want "discarded error"
}

// cluster-api's patch helper.
func ClusterAPI(ctx context.Context, c client.Client, w *v1.Widget) error {
	helper, err := patch.NewHelper(w, c)
	if err != nil {
		return err
	}
	defer helper.Patch(ctx, w) // want "discarded error"
	w.Status.Ready = true
	return nil
}

// wrangler.
func Wrangler(widgets generic.ClientInterface[*v1.Widget, *v1.WidgetList], w *v1.Widget) {
	widgets.UpdateStatus(w) // want "discarded error"
}

// The dynamic client.
func Dynamic(ctx context.Context, resource dynamic.ResourceInterface, data []byte) {
	resource.Patch(ctx, "main", types.MergePatchType, data, metav1.PatchOptions{}, "status") // want "discarded error"
}

// ctrl.CreateOrUpdate, which is a variable.
func Variable(ctx context.Context, c client.Client, cm *corev1.ConfigMap, mutate func() error) {
	ctrl.CreateOrUpdate(ctx, c, cm, mutate) // want "discarded error"
}
