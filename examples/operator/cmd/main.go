// The manager runs the Website controllers.
package main

import (
	"errors"

	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"

	v1 "example.com/website/api/v1"
	"example.com/website/internal/controller"
)

func main() {
	ctrl.SetLogger(klog.Background())
	if err := run(); err != nil {
		klog.Fatal(err)
	}
}

func run() error {
	kinds := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(kinds), v1.AddToScheme(kinds)); err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds})
	if err != nil {
		return err
	}
	if err := (&controller.WebsiteReconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		return err
	}
	if err := (&controller.HealthReconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}
