package conditional

import (
	operatorevents "github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/resourcesynccontroller"
	"github.com/openshift/library-go/pkg/operator/v1helpers"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
)

type location = resourcesynccontroller.ResourceLocation

// A copy that waits for a condition has the same target as another.
func Shared(operator v1helpers.OperatorClient, informers v1helpers.KubeInformersForNamespaces, core corev1client.CoreV1Interface, recorder operatorevents.Recorder, ready func() (bool, error)) error {
	first := resourcesynccontroller.NewResourceSyncController("first", operator, informers, core, core, recorder)
	second := resourcesynccontroller.NewResourceSyncController("second", operator, informers, core, core, recorder)
	if err := first.SyncSecret(location{Namespace: "system", Name: "shared"}, location{Namespace: "blue", Name: "key"}); err != nil {
		return err
	}
	return second.SyncSecretConditionally(location{Namespace: "system", Name: "shared"}, location{Namespace: "green", Name: "key"}, ready) // want "shared-object warning"
}

// Right: its target is in another namespace.
func Apart(operator v1helpers.OperatorClient, informers v1helpers.KubeInformersForNamespaces, core corev1client.CoreV1Interface, recorder operatorevents.Recorder, ready func() (bool, error)) error {
	first := resourcesynccontroller.NewResourceSyncController("first", operator, informers, core, core, recorder)
	second := resourcesynccontroller.NewResourceSyncController("second", operator, informers, core, core, recorder)
	if err := first.SyncSecret(location{Namespace: "system", Name: "apart"}, location{Namespace: "blue", Name: "key"}); err != nil {
		return err
	}
	return second.SyncSecretConditionally(location{Namespace: "staging", Name: "apart"}, location{Namespace: "green", Name: "key"}, ready)
}
