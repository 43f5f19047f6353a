// Package rewrittenimages has the shape of the image policy incident: an admission plugin rewrites the
// images of any workload, through an interface that no code in sight binds.
package rewrittenimages

import (
	"context"

	apiadmission "k8s.io/apiserver/pkg/admission"

	"example.com/fixtures/incidents/rewritten-images/workload"
)

type Plugin struct {
	*apiadmission.Handler
	Finder workload.Finder
}

func (p *Plugin) Admit(_ context.Context, a apiadmission.Attributes, _ apiadmission.ObjectInterfaces) error {
	images, err := p.Finder.Images(a.GetObject())
	if err != nil {
		return err
	}
	images.Rewrite(func(image string) string { return "mirror.example.com/" + image }) // want "owned-mutation warning"
	return nil
}
