package main

import (
	"flag"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/latest/runaway/duplicate-create/programs/controllers/flagged"
)

func main() {
	isEnabled := flag.Bool("consistent", true, "")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{
		EnableReadYourWritesConsistency: isEnabled,
	}}})
	if err != nil {
		panic(err)
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(&flagged.Reconciler{Client: mgr.GetClient()}); err != nil {
		panic(err)
	}
}
