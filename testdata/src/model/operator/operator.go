// Package operator has two controllers behind one wrapper, and one of library-go's own.
package operator

import (
	"context"
	"time"

	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/staleconditions"
	"github.com/openshift/library-go/pkg/operator/v1helpers"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	informers "k8s.io/client-go/informers/core/v1"
	clients "k8s.io/client-go/kubernetes/typed/core/v1"

	"example.com/fixtures/model/health"
)

type secrets struct{ api clients.SecretInterface }

func (c *secrets) sync(ctx context.Context, _ factory.SyncContext) error {
	return c.api.Delete(ctx, "expired", metav1.DeleteOptions{})
}

type pods struct{ api clients.PodInterface }

func (c *pods) sync(ctx context.Context, _ factory.SyncContext) error {
	return c.api.Delete(ctx, "finished", metav1.DeleteOptions{})
}

func Controllers(s *secrets, p *pods, watch informers.Interface, operator v1helpers.OperatorClient, recorder events.Recorder) []factory.Controller {
	return []factory.Controller{
		factory.New().WithSync(health.Check(s.sync).Sync).WithInformers(watch.Secrets().Informer()).ResyncEvery(time.Minute).ToController("Secrets", recorder),
		factory.New().WithSync(health.Check(p.sync).Sync).WithInformers(watch.Pods().Informer()).WithSyncDegradedOnError(operator).ToController("Pods", recorder),
		staleconditions.NewRemoveStaleConditionsController("demo", []string{"Old"}, operator, recorder),
	}
}
