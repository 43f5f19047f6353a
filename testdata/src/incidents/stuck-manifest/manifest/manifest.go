package manifest

import (
	"context"
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
)

type Builder interface {
	For(m *unstructured.Unstructured) Step
}

type Step interface {
	Do(ctx context.Context) error
}

type applier struct{ resource dynamic.ResourceInterface }

func NewBuilder(resource dynamic.ResourceInterface) Builder { return applier{resource} }

func (a applier) For(m *unstructured.Unstructured) Step { return step{a.resource, m} }

type step struct {
	resource dynamic.ResourceInterface
	manifest *unstructured.Unstructured
}

func (s step) Do(ctx context.Context) error {
	_, err := s.resource.Apply(ctx, s.manifest.GetName(), s.manifest, metav1.ApplyOptions{FieldManager: "release", Force: true})
	return err
}

// InBatches calls do with every batch, and collects the failures.
func InBatches(all []*unstructured.Unstructured, do func([]*unstructured.Unstructured) error) error {
	var errs []error
	for batch := range slices.Chunk(all, 50) {
		errs = append(errs, do(batch))
	}
	return errors.Join(errs...)
}
