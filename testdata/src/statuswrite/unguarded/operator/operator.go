package operator

import (
	"context"

	operatorv1 "github.com/openshift/api/operator/v1"
	"github.com/openshift/library-go/pkg/controller/factory"
	operatorevents "github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/v1helpers"
)

// The operator client's informer watches the resource that the client writes.
type raw struct{ operator v1helpers.OperatorClient }

func (c *raw) sync(ctx context.Context, _ factory.SyncContext) error {
	_, status, version, err := c.operator.GetOperatorState()
	if err != nil {
		return err
	}
	status = status.DeepCopy()
	status.Version = "2"
	_, err = c.operator.UpdateOperatorStatus(ctx, version, status) // want "unguarded warning: .*Operator"
	return err
}

func NewRaw(operator v1helpers.OperatorClient, recorder operatorevents.Recorder) factory.Controller {
	return factory.New().WithSync((&raw{operator}).sync).WithInformers(operator.Informer()).ToController("raw", recorder)
}

// Right: the helper sends nothing when nothing differs.
type helped struct{ operator v1helpers.OperatorClient }

func (c *helped) sync(ctx context.Context, _ factory.SyncContext) error {
	_, _, err := v1helpers.UpdateStatus(ctx, c.operator, func(status *operatorv1.OperatorStatus) error {
		status.Version = "2"
		return nil
	})
	return err
}

func NewHelped(operator v1helpers.OperatorClient, recorder operatorevents.Recorder) factory.Controller {
	return factory.New().WithSync((&helped{operator}).sync).WithInformers(operator.Informer()).ToController("helped", recorder)
}
