package bundle

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Location struct{ Namespace, Name string }

// Combine builds a new ConfigMap that holds the certificates.
func Combine(to Location, author string, certificates ...string) *corev1.ConfigMap {
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: to.Namespace, Name: to.Name, Annotations: map[string]string{"author": author}},
		Data:       map[string]string{"ca.crt": strings.Join(certificates, "\n")},
	}
}
