package main

import (
	"context"
	"fmt"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

// The conflict ends a command, whose user can run it again.
func main() {
	if err := run(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, name string) error {
	deployments := kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie()).AppsV1().Deployments("default")
	d, err := deployments.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	d.Spec.Paused = true
	_, err = deployments.Update(ctx, d, metav1.UpdateOptions{}) // want "unretried note"
	return err
}
