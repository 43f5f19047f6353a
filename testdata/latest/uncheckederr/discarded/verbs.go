package discarded

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
)

// The errors of client-go v0.38's verbs are discarded.
func discardErrors(ctx context.Context, clientset kubernetes.Interface, untyped dynamic.ResourceInterface, partial metadata.ResourceInterface, pod *corev1.Pod) {
	clientset.CoreV1().Pods(pod.Namespace).UpdateDynamic(ctx, pod.Name, pod, metav1.UpdateOptions{}) // want "discarded"
	clientset.CoreV1().Pods(pod.Namespace).DeleteWithResult(ctx, pod.Name, metav1.DeleteOptions{})   // want "discarded"
	untyped.DeleteWithResult(ctx, pod.Name, metav1.DeleteOptions{})                                  // want "discarded"
	partial.DeleteWithResult(ctx, pod.Name, metav1.DeleteOptions{})                                  // want "discarded"
}

// The errors are returned, and only the results are discarded.
func returnErrors(ctx context.Context, clientset kubernetes.Interface, pod *corev1.Pod) error {
	if _, err := clientset.CoreV1().Pods(pod.Namespace).UpdateDynamic(ctx, pod.Name, pod, metav1.UpdateOptions{}); err != nil {
		return err
	}
	_, err := clientset.CoreV1().Pods(pod.Namespace).DeleteWithResult(ctx, pod.Name, metav1.DeleteOptions{})
	return err
}
