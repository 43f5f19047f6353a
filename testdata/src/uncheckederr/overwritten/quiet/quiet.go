package quiet

import (
	"context"
	"log"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Right: the flag only decides whether the error is logged.
func Remove(ctx context.Context, c client.Client, object client.Object, verbose bool) {
	if err := c.Delete(ctx, object); verbose && err != nil {
		log.Print(err)
	}
}
