// Package helper writes objects of whatever kind it is handed.
package helper

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Remove(ctx context.Context, c client.Client, o client.Object) error { return c.Delete(ctx, o) }

// Nothing calls this, so its kind stays unknown.
func Add(ctx context.Context, c client.Client, o client.Object) error { return c.Create(ctx, o) }
