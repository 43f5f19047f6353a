package wired

import (
	"context"

	"github.com/openshift/library-go/pkg/operator/events"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"example.com/fixtures/writefight/shared-object/wired/issuer"
	"example.com/fixtures/writefight/shared-object/wired/rotator"
)

// The two controllers do not import each other, so the finding is where the second is wired in.
func Start(ctx context.Context, core corev1client.CoreV1Interface, recorder events.Recorder) {
	go issuer.New(core, recorder).Run(ctx, 1)
	go rotator.New(core, recorder).Run(ctx, 1) // want "shared-object warning"
}
