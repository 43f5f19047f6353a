// Package status writes the status of Websites.
package status

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/website/api/v1"
)

// SyncStatus sends the difference between two states of a Website, if there is any.
func SyncStatus(ctx context.Context, c client.Client, before, after *v1.Website) error {
	if before.Status == after.Status {
		return nil
	}
	if err := c.Status().Patch(ctx, after, client.MergeFrom(before)); err != nil {
		return fmt.Errorf("sync the status of %s: %w", after.Name, err)
	}
	return nil
}
