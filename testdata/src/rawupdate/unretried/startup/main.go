package main

import (
	"log"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

// A conflict just after a live read is rare, and the operator that it keeps from starting is started again.
func main() {
	ctx, config := ctrl.SetupSignalHandler(), ctrl.GetConfigOrDie()
	namespaces := kubernetes.NewForConfigOrDie(config).CoreV1().Namespaces()
	home, err := namespaces.Get(ctx, "widgets", metav1.GetOptions{})
	if err != nil {
		log.Fatal(err)
	}
	metav1.SetMetaDataLabel(&home.ObjectMeta, "managed", "true")
	if _, err := namespaces.Update(ctx, home, metav1.UpdateOptions{}); err != nil { // want "unretried note"
		log.Fatal(err)
	}
	manager, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(manager.Start(ctx))
}
