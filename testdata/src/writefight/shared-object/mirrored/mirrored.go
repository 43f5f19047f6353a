package mirrored

import (
	"github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/resourcesynccontroller"
	"github.com/openshift/library-go/pkg/operator/v1helpers"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
)

type clients struct {
	operator  v1helpers.OperatorClient
	informers v1helpers.KubeInformersForNamespaces
	core      corev1client.CoreV1Interface
	recorder  events.Recorder
}

// Two instances of library-go's resource sync are given one target.
func Setup(c clients) error {
	bundle := resourcesynccontroller.ResourceLocation{Namespace: "system", Name: "bundle"}
	first := resourcesynccontroller.NewResourceSyncController("first", c.operator, c.informers, c.core, c.core, c.recorder)
	second := resourcesynccontroller.NewResourceSyncController("second", c.operator, c.informers, c.core, c.core, c.recorder)
	if err := first.SyncConfigMap(bundle, resourcesynccontroller.ResourceLocation{Namespace: "blue", Name: "ca"}); err != nil {
		return err
	}
	return second.SyncConfigMap(bundle, resourcesynccontroller.ResourceLocation{Namespace: "green", Name: "ca"}) // want "shared-object warning"
}

// Two instances copy one source to different targets.
func SetupApart(c clients) error {
	source := resourcesynccontroller.ResourceLocation{Namespace: "system", Name: "roots"}
	first := resourcesynccontroller.NewResourceSyncController("first", c.operator, c.informers, c.core, c.core, c.recorder)
	second := resourcesynccontroller.NewResourceSyncController("second", c.operator, c.informers, c.core, c.core, c.recorder)
	if err := first.SyncConfigMap(resourcesynccontroller.ResourceLocation{Namespace: "blue", Name: "roots"}, source); err != nil {
		return err
	}
	return second.SyncConfigMap(resourcesynccontroller.ResourceLocation{Namespace: "green", Name: "roots"}, source)
}
