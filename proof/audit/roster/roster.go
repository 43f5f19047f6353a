// Package roster has a controller that loops or not, as a remote service pleases. Its source cannot tell.
package roster

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Directory is the remote service.
type Directory interface {
	Members(ctx context.Context) []string
}

type reconciler struct {
	client.Client
	directory Directory
}

// Setup adds a controller that keeps the members of a directory in each ConfigMap.
func Setup(mgr ctrl.Manager, directory Directory) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(&reconciler{mgr.GetClient(), directory})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	roster := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, roster); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	members := strings.Join(r.directory.Members(ctx), ",")
	if roster.Data["members"] == members {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(roster.DeepCopy())
	roster.Data = map[string]string{"members": members}
	return ctrl.Result{}, r.Patch(ctx, roster, base)
}
