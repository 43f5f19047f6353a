package aside

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
)

// Hardly anyone writes a Secret between these two requests.
func Label(ctx context.Context, k kubernetes.Interface, name string) {
	secret, err := k.CoreV1().Secrets("system").Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return
	}
	metav1.SetMetaDataLabel(&secret.ObjectMeta, "seen", "true")
	if _, err := k.CoreV1().Secrets("system").Update(ctx, secret, metav1.UpdateOptions{}); err != nil { // want "unretried note"
		log.Print(err)
	}
}

// The status of a Deployment changes all the time.
func Pause(ctx context.Context, k kubernetes.Interface, name string) {
	deployment, err := k.AppsV1().Deployments("system").Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return
	}
	deployment.Spec.Paused = true
	if _, err := k.AppsV1().Deployments("system").Update(ctx, deployment, metav1.UpdateOptions{}); err != nil { // want "unretried warning"
		log.Print(err)
	}
}

// The text of the error is collected, so the failure is surely logged.
func Resume(ctx context.Context, k kubernetes.Interface, name string) {
	if err := resume(ctx, k, name); err != nil {
		log.Print(err)
	}
}

func resume(ctx context.Context, k kubernetes.Interface, name string) error {
	deployment, err := k.AppsV1().Deployments("system").Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	var failures []string
	deployment.Spec.Paused = false
	if _, err := k.AppsV1().Deployments("system").Update(ctx, deployment, metav1.UpdateOptions{}); err != nil { // want "unretried warning.*only logged"
		failures = append(failures, fmt.Sprintf("resume: %v", err))
	}
	if len(failures) > 0 {
		return fmt.Errorf("%s", strings.Join(failures, "; "))
	}
	return nil
}

func store(ctx context.Context, k kubernetes.Interface, config *corev1.ConfigMap) error {
	_, err := k.CoreV1().ConfigMaps("system").Update(ctx, config, metav1.UpdateOptions{}) // want "unretried note"
	return err
}

func Refresh(ctx context.Context, k kubernetes.Interface, config *corev1.ConfigMap) error {
	return store(ctx, k, config)
}

func Sync(ctx context.Context, k kubernetes.Interface, config *corev1.ConfigMap) error {
	return Refresh(ctx, k, config)
}

// An unread error costs the same, whichever check tells of it.
func Warm(ctx context.Context, k kubernetes.Interface, config *corev1.ConfigMap) {
	Refresh(ctx, k, config)
}

// A restart cures the first conflict. The second comes when the workers run.
func Start(ctx context.Context, k kubernetes.Interface, old, current *corev1.Node, work func(context.Context)) {
	if _, err := k.CoreV1().Nodes().Update(ctx, old, metav1.UpdateOptions{}); err != nil { // want "unretried note"
		log.Fatal(err)
	}
	go wait.UntilWithContext(ctx, work, time.Second)
	if _, err := k.CoreV1().Nodes().Update(ctx, current, metav1.UpdateOptions{}); err != nil { // want "unretried warning"
		log.Fatal(err)
	}
}
