package rotator

import (
	"context"

	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/resource/resourceapply"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
)

func New(core corev1client.CoreV1Interface, recorder events.Recorder) factory.Controller {
	return factory.New().WithSync(func(ctx context.Context, _ factory.SyncContext) error {
		_, _, err := resourceapply.ApplyConfigMap(ctx, core, recorder, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: "trust"},
			Data:       map[string]string{"source": "rotator"},
		})
		return err
	}).ToController("rotator", recorder)
}
