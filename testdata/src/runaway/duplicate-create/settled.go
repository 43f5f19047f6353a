package duplicatecreate

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/rand"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	corev1listers "k8s.io/client-go/listers/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A plain loop waits for the lister after the Create.
type waitsInLoop struct {
	pods   corev1client.PodInterface
	lister corev1listers.PodNamespaceLister
}

func (r *waitsInLoop) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	existing, err := r.lister.List(labels.Everything())
	if err != nil || len(existing) > 0 {
		return ctrl.Result{}, err
	}
	pod, err := r.pods.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{GenerateName: w.Name + "-"}}, metav1.CreateOptions{})
	if err != nil {
		return ctrl.Result{}, err
	}
	for ctx.Err() == nil {
		if _, err := r.lister.Get(pod.Name); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, ctx.Err()
}

// The name is random only after a collision.
type randomAfterCollision struct{ client.Client }

func (r *randomAfterCollision) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	name, taken := w.Name, &batchv1.Job{}
	if err := r.Get(ctx, req.NamespacedName, taken); err == nil && !metav1.IsControlledBy(taken, w) {
		name += "-" + rand.String(5)
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, job))
}
