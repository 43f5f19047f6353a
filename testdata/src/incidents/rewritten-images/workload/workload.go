package workload

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type Finder interface {
	Images(obj runtime.Object) (Images, error)
}

type Images interface {
	Rewrite(change func(string) string)
}

// BuiltIn finds the images of the built-in workloads.
type BuiltIn struct{}

func (BuiltIn) Images(obj runtime.Object) (Images, error) {
	switch obj := obj.(type) {
	case *corev1.Pod:
		return podImages{&obj.Spec}, nil
	case *appsv1.Deployment:
		return podImages{&obj.Spec.Template.Spec}, nil
	case *appsv1.ReplicaSet:
		return podImages{&obj.Spec.Template.Spec}, nil
	}
	return nil, fmt.Errorf("%T has no images", obj)
}

type podImages struct{ spec *corev1.PodSpec }

func (p podImages) Rewrite(change func(string) string) {
	for i := range p.spec.Containers {
		c := &p.spec.Containers[i]
		c.Image = change(c.Image)
	}
}
