package images

import corev1 "k8s.io/api/core/v1"

func Mirror(spec *corev1.PodSpec) {
	each(spec.Containers, func(c *corev1.Container) { c.Image = "mirror.example.com/" + c.Image })
}

func each[T any](items []T, change func(*T)) {
	for i := range items {
		change(&items[i])
	}
}
