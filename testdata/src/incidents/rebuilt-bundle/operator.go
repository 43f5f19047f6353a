// Package rebuiltbundle has the shape of the CA bundle incident: an operator and its recovery sidecar
// reach one apply of a ConfigMap that is built from scratch.
package rebuiltbundle

import (
	"context"
	"time"

	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/resource/resourceapply"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"example.com/fixtures/incidents/rebuilt-bundle/bundle"
)

type operator struct{ core corev1client.CoreV1Interface }

func (o *operator) sync(ctx context.Context, syncCtx factory.SyncContext) error {
	return publishTrust(ctx, o.core, syncCtx.Recorder(), "operator")
}

func NewOperator(core corev1client.CoreV1Interface, recorder events.Recorder) factory.Controller {
	return factory.New().WithSync((&operator{core}).sync).ResyncEvery(time.Minute).ToController("operator", recorder)
}

type recovery struct{ core corev1client.CoreV1Interface }

func (r *recovery) sync(ctx context.Context, syncCtx factory.SyncContext) error {
	return publishTrust(ctx, r.core, syncCtx.Recorder(), "recovery")
}

func NewRecovery(core corev1client.CoreV1Interface, recorder events.Recorder) factory.Controller {
	return factory.New().WithSync((&recovery{core}).sync).ResyncEvery(time.Minute).ToController("recovery", recorder)
}

func publishTrust(ctx context.Context, core corev1client.CoreV1Interface, recorder events.Recorder, author string) error {
	signer, err := core.ConfigMaps("system").Get(ctx, "signer", metav1.GetOptions{})
	if err != nil {
		return err
	}
	desired := bundle.Combine(bundle.Location{Namespace: "system", Name: "trust"}, author, signer.Data["ca.crt"])
	_, _, err = resourceapply.ApplyConfigMap(ctx, core, recorder, desired) // want "shared-object warning"
	return err
}
