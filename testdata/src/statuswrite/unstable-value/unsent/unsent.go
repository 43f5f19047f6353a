package unsent

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// The time is sent.
type sent struct{ client.Client }

func (r *sent) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *sent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// No loop: the base has the time too.
type inBase struct{ client.Client }

func (r *inBase) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *inBase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = time.Now().String()
	base := client.MergeFrom(w.DeepCopy())
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// No loop: the guard never opens.
type shut struct{ client.Client }

func (r *shut) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *shut) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w
	w.Status.Message = time.Now().String()
	if equality.Semantic.DeepEqual(before.Status, w.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// No loop: the server refuses the patch.
type refused struct{ client.Client }

func (r *refused) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *refused) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.StrategicMergeFrom(w.DeepCopy())
	w.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Patch(ctx, w, base)
}

// The time is in a patch that is spelled out.
type spelled struct{ client.Client }

func (r *spelled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *spelled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	data, err := json.Marshal(map[string]any{"status": map[string]any{"message": time.Now().String()}}) // want "unstable-value error"
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Patch(ctx, w, client.RawPatch(types.MergePatchType, data))
}

// Right: the watch drops the change to that field.
type filtered struct{ client.Client }

func (r *filtered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

func (r *filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	data, err := json.Marshal(map[string]any{"status": map[string]any{"message": time.Now().String()}})
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Patch(ctx, w, client.RawPatch(types.MergePatchType, data))
}

// A generated client is handed only the patch.
type typed struct {
	client.Client
	widgets clientset.WidgetInterface
}

func (r *typed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *typed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	data, err := json.Marshal(map[string]any{"status": map[string]any{"message": time.Now().String()}}) // want "unstable-value error"
	if err != nil {
		return ctrl.Result{}, err
	}
	_, err = r.widgets.Patch(ctx, w.Name, types.MergePatchType, data, metav1.PatchOptions{}, "status")
	return ctrl.Result{}, err
}

// The write raises the generation that it records.
type behind struct{ client.Client }

func (r *behind) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *behind) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	generation := strconv.FormatInt(w.Generation, 10)
	if w.Annotations["seen"] == generation {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Annotations["seen"] = generation
	w.Spec.Image = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Patch(ctx, w, base)
}

// Right: a label does not raise it.
type recorded struct{ client.Client }

func (r *recorded) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func (r *recorded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	generation := strconv.FormatInt(w.Generation, 10)
	if w.Annotations["seen"] == generation {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(w.DeepCopy())
	w.Annotations["seen"] = generation
	w.Labels["at"] = time.Now().String()
	return ctrl.Result{}, r.Patch(ctx, w, base)
}
