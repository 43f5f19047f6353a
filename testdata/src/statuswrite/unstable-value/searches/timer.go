package searches

import (
	"context"
	"log"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A timer that the pass leaves running stamps the object at its own pace.
type polled struct{ client.Client }

func (r *polled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	go wait.Until(func() {
		w := &v1.Widget{}
		if err := r.Get(ctx, req.NamespacedName, w); err == nil {
			w.Status.LastSync = ptr.To(metav1.Now())
			log.Print(r.Status().Update(ctx, w))
		}
	}, time.Minute, ctx.Done())
	return ctrl.Result{}, nil
}

func (r *polled) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
