// Package health wraps a sync function, to note when it last succeeded.
package health

import (
	"context"

	"github.com/openshift/library-go/pkg/controller/factory"
)

type Checked struct {
	sync    factory.SyncFunc
	Healthy bool
}

func Check(sync factory.SyncFunc) *Checked { return &Checked{sync: sync} }

func (c *Checked) Sync(ctx context.Context, syncCtx factory.SyncContext) error {
	err := c.sync(ctx, syncCtx)
	c.Healthy = err == nil
	return err
}
