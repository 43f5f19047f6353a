// Package legacy is a GOPATH project of 2019, with vendored libraries.
package legacy

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

// A typed client from before contexts.
func Unread(pods corev1client.PodInterface, pod *corev1.Pod) {
	pods.UpdateStatus(pod) // want "discarded error" "unretried warning"
}

// The object is read outside the retry.
func Stale(pods corev1client.PodInterface) error {
	pod, err := pods.Get("web", metav1.GetOptions{})
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := pods.Update(pod) // want "stale-retry error"
		return err
	})
}

// Right: read inside it.
func Retried(pods corev1client.PodInterface) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		pod, err := pods.Get("web", metav1.GetOptions{})
		if err != nil {
			return err
		}
		pod.Labels["tier"] = "web"
		_, err = pods.Update(pod)
		return err
	})
}
