package items

import (
	"context"
	"log"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Each attempt offers the same name, so no order makes a second object.
type fixedName struct{ client.Client }

func (r *fixedName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var names []string
	for name := range w.Spec.Settings {
		names = append(names, name)
	}
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name}, Data: map[string]string{"names": strings.Join(names, ",")}}
	for {
		live := &corev1.ConfigMap{}
		err := r.Get(ctx, req.NamespacedName, live)
		if err == nil {
			log.Print(reflect.DeepEqual(live.Data, desired.Data))
		}
		if !apierrors.IsNotFound(err) {
			return ctrl.Result{}, err
		}
		if err := r.Create(ctx, desired); !apierrors.IsAlreadyExists(err) {
			return ctrl.Result{}, err
		}
	}
}

func (r *fixedName) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// The check asks for each item, wherever it stands.
type byItem struct{ client.Client }

func (r *byItem) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	var names []string
	for name := range w.Spec.Settings {
		names = append(names, name)
	}
	same := len(names) == len(w.Status.Members)
	for _, name := range names {
		found := false
		for _, member := range w.Status.Members {
			found = found || member == name
		}
		same = same && found
	}
	if same {
		return ctrl.Result{}, nil
	}
	w.Status.Members = names
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *byItem) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}
