package predicates

import (
	"context"
	"maps"
	"reflect"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	v1 "example.com/fixtures/api/v1"
)

func onUpdate(passes func(before, after *v1.Widget) bool) predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		before, ok := e.ObjectOld.(*v1.Widget)
		if !ok || e.ObjectNew == nil {
			return true
		}
		return passes(before, e.ObjectNew.(*v1.Widget))
	}}
}

func isReady(w *v1.Widget) bool {
	for _, c := range w.Status.Conditions {
		if c.Type == "Ready" {
			return true
		}
	}
	return false
}

type inZone struct {
	predicate.Funcs
	zone string
}

func (p inZone) Update(e event.UpdateEvent) bool { return e.ObjectNew.GetLabels()["zone"] == p.zone }

type noDeletes struct {
	predicate.GenerationChangedPredicate
}

func (noDeletes) Delete(event.DeleteEvent) bool { return false }

type relabelled struct{ predicate.Funcs }

func (relabelled) Update(e event.UpdateEvent) bool {
	return predicate.GenerationChangedPredicate{}.Update(e) || !maps.Equal(e.ObjectOld.GetLabels(), e.ObjectNew.GetLabels())
}

func byKind(e event.UpdateEvent) bool {
	switch e.ObjectNew.(type) {
	case *corev1.Secret:
		return true
	default:
		return e.ObjectNew.GetGeneration() > e.ObjectOld.GetGeneration()
	}
}

type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]

// One arm of Or is enough.
type either struct{ client.Client }

func (r *either) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Labels["seen"] = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Update(ctx, o)
}

func (r *either) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{}))).Complete(r)
}

// Right: neither arm looks at annotations.
type neither struct{ client.Client }

func (r *neither) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	metav1.SetMetaDataAnnotation(&o.ObjectMeta, "seen", time.Now().String())
	return ctrl.Result{}, r.Update(ctx, o)
}

func (r *neither) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{}))).Complete(r)
}

// Right: And needs a new generation as well.
type both struct{ client.Client }

func (r *both) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Labels["seen"] = time.Now().String()
	return ctrl.Result{}, r.Update(ctx, o)
}

func (r *both) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.And[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{}))).Complete(r)
}

// Not turns the generation predicate into one for all other changes.
type inverted struct{ client.Client }

func (r *inverted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *inverted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.Not[client.Object](predicate.GenerationChangedPredicate{}))).Complete(r)
}

// Every write changes the resourceVersion.
type versioned struct{ client.Client }

func (r *versioned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *versioned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.ResourceVersionChangedPredicate{})).Complete(r)
}

// Funcs with no UpdateFunc pass every update, and so does an Or of them.
type openArm struct{ client.Client }

func (r *openArm) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *openArm) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.Funcs{DeleteFunc: func(event.DeleteEvent) bool { return true }}))).Complete(r)
}

// A filter that sees one object cannot tell what has changed.
type selected struct{ client.Client }

func (r *selected) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *selected) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetAnnotations()["managed"] != "" }))).Complete(r)
}

// Right: the second arm is only for an object that is being deleted.
type deleting struct{ client.Client }

func (r *deleting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *deleting) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.NewPredicateFuncs(func(o client.Object) bool { return !o.GetDeletionTimestamp().IsZero() })))).Complete(r)
}

// The type looks only at the new object.
type zoned struct{ client.Client }

func (r *zoned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *zoned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(inZone{zone: "east"})).Complete(r)
}

// Right: the embedded predicate decides on updates.
type embedded struct{ client.Client }

func (r *embedded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *embedded) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(noDeletes{})).Complete(r)
}

// The type compares labels.
type delegating struct{ client.Client }

func (r *delegating) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Labels["seen"] = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Update(ctx, o)
}

func (r *delegating) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(relabelled{})).Complete(r)
}

// Right: it does not compare the status.
type delegatingStatus struct{ client.Client }

func (r *delegatingStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *delegatingStatus) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(relabelled{})).Complete(r)
}

// The comparison covers the field.
type wholeStatus struct{ client.Client }

func (r *wholeStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *wholeStatus) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(onUpdate(func(before, after *v1.Widget) bool {
		return !equality.Semantic.DeepEqual(before.Status, after.Status)
	}))).Complete(r)
}

// Right: the comparison is of another field.
type otherField struct{ client.Client }

func (r *otherField) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *otherField) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(onUpdate(func(before, after *v1.Widget) bool {
		return before.Status.Phase != after.Status.Phase || !reflect.DeepEqual(before.Spec, after.Spec)
	}))).Complete(r)
}

// The answer is gathered in a flag.
type flagged struct{ client.Client }

func (r *flagged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *flagged) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(onUpdate(func(before, after *v1.Widget) bool {
		changed := false
		if before.Generation != after.Generation {
			changed = true
		}
		if before.Status.Message != after.Status.Message {
			changed = true
		}
		return changed
	}))).Complete(r)
}

// Right: the field is left out of the comparison.
type blanked struct{ client.Client }

func (r *blanked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *blanked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(onUpdate(func(before, after *v1.Widget) bool {
		a, b := before.DeepCopy(), after.DeepCopy()
		a.Status.Message, b.Status.Message = "", ""
		return !reflect.DeepEqual(a.Status, b.Status)
	}))).Complete(r)
}

// Right: only another annotation is compared.
type oneKey struct{ client.Client }

func (r *oneKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	metav1.SetMetaDataAnnotation(&o.ObjectMeta, "seen", time.Now().String())
	return ctrl.Result{}, r.Update(ctx, o)
}

func (r *oneKey) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(onUpdate(func(before, after *v1.Widget) bool {
		return before.Annotations["restart"] != after.Annotations["restart"]
	}))).Complete(r)
}

// Right: the annotation is an exception to the comparison.
type forced struct{ client.Client }

func (r *forced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *forced) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(onUpdate(func(before, after *v1.Widget) bool {
		return before.Generation != after.Generation || after.Annotations["force"] != ""
	}))).Complete(r)
}

// Right: only a transition gets through.
type transition struct{ client.Client }

func (r *transition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *transition) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(onUpdate(func(before, after *v1.Widget) bool {
		return !isReady(before) && isReady(after)
	}))).Complete(r)
}

// Right: no update gets through.
type never struct{ client.Client }

func (r *never) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *never) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(onUpdate(func(before, after *v1.Widget) bool {
		return false
	}))).Complete(r)
}

// Right: only Secrets pass without a new generation.
type switched struct{ client.Client }

func (r *switched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *switched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: byKind})).Complete(r)
}

// Right: the predicates are not in sight.
type given struct{ client.Client }

func (r *given) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *given) Setup(mgr ctrl.Manager, extra []predicate.Predicate) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}, builder.WithPredicates(extra...)).Complete(r)
}

// The handler skips only resyncs.
type handled struct{ client.Client }

func (r *handled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *handled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("handled").Watches(&v1.Widget{}, handler.Funcs{UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) {
		if e.ObjectOld.GetResourceVersion() == e.ObjectNew.GetResourceVersion() {
			return
		}
		q.Add(ctrl.Request{NamespacedName: client.ObjectKeyFromObject(e.ObjectNew)})
	}}).Complete(r)
}

// Right: the handler waits for a new generation.
type handledBySpec struct{ client.Client }

func (r *handledBySpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Status.Message = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *handledBySpec) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("handledBySpec").Watches(&v1.Widget{}, handler.Funcs{UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) {
		if e.ObjectOld.GetGeneration() == e.ObjectNew.GetGeneration() {
			return
		}
		q.Add(ctrl.Request{NamespacedName: client.ObjectKeyFromObject(e.ObjectNew)})
	}}).Complete(r)
}

// Right: a Deployment's annotations raise no generation when the status endpoint stores them.
type viaStatus struct{ client.Client }

func (r *viaStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, err
	}
	o.Annotations["seen"] = time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, o)
}

func (r *viaStatus) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appsv1.Deployment{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}
