package manifests

import (
	"context"
	"fmt"

	"github.com/openshift/library-go/pkg/controller/factory"
	operatorevents "github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/resource/resourceapply"
	"github.com/openshift/library-go/pkg/operator/v1helpers"
	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
)

type installer struct {
	clients  *resourceapply.ClientHolder
	recorder operatorevents.Recorder
	cache    resourceapply.ResourceCache
	assets   resourceapply.AssetFunc
}

// Right: each result is looked at.
func (i *installer) Sync(ctx context.Context, _ factory.SyncContext) error {
	var errs []error
	for _, result := range resourceapply.ApplyDirectly(ctx, i.clients, i.recorder, i.cache, i.assets, "role.yaml") {
		if result.Error != nil {
			errs = append(errs, fmt.Errorf("%s: %w", result.File, result.Error))
		}
	}
	return v1helpers.NewMultiLineAggregate(errs)
}

// Right: the results are handed on.
func (i *installer) Results(ctx context.Context) []resourceapply.ApplyResult {
	return resourceapply.ApplyDirectly(ctx, i.clients, i.recorder, i.cache, i.assets, "role.yaml")
}

// An event that is sent with a context.
func Announce(ctx context.Context, sink corev1client.EventInterface, event *corev1.Event) {
	sink.UpdateWithEventNamespaceWithContext(ctx, event) // want "discarded"
}

// The results hold the errors.
func (i *installer) Install(ctx context.Context) {
	resourceapply.ApplyDirectly(ctx, i.clients, i.recorder, i.cache, i.assets, "role.yaml") // want "discarded error"
	_ = resourceapply.DeleteAll(ctx, i.clients, i.recorder, i.assets, "old.yaml")           // want "discarded note"
	i.Results(ctx)                                                                          // want "discarded error"
}
