package searches

import (
	"context"
	"strconv"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The next search finds what this pass adds.
type addedOnce struct{ client.Client }

func (r *addedOnce) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	found := false
	for _, member := range w.Status.Members {
		if member == "leader" {
			found = true
			break
		}
	}
	if found {
		return ctrl.Result{}, nil
	}
	w.Status.Members = append(w.Status.Members, "leader")
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *addedOnce) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The search is of another list.
type addedAlways struct{ client.Client }

func (r *addedAlways) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	found := false
	for _, member := range w.Spec.Targets {
		if member == "leader" {
			found = true
			break
		}
	}
	if found {
		return ctrl.Result{}, nil
	}
	w.Status.Members = append(w.Status.Members, "leader") // want "unstable-value"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *addedAlways) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The number changes once a day.
type wholeDays struct{ client.Client }

func (r *wholeDays) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	message := strconv.Itoa(int(time.Since(w.CreationTimestamp.Time).Hours()/24)) + " days old"
	if w.Status.Message == message {
		return ctrl.Result{}, nil
	}
	w.Status.Message = message
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *wholeDays) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

// The list starts from the Widget each time, and not from the last one written.
type fromOwner struct{ client.Client }

func (r *fromOwner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	gizmo := &v1.Gizmo{}
	if err := r.Get(ctx, req.NamespacedName, gizmo); err != nil {
		return ctrl.Result{}, err
	}
	own := w.DeepCopy()
	own.Spec.Targets = append(own.Spec.Targets, "leader")
	gizmo.Spec = own.Spec
	return ctrl.Result{}, r.Update(ctx, gizmo)
}

func (r *fromOwner) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&v1.Gizmo{}).Complete(r)
}
