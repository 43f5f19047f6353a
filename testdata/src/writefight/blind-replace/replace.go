package blindreplace

import (
	"context"
	"maps"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/writefight/blind-replace/build"
)

// The live annotations are replaced.
type annotations struct{ client.Client }

func (r *annotations) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := build.Deployment(w)
	live.Annotations = desired.Annotations // want "blind-replace warning"
	return ctrl.Result{}, r.Update(ctx, live)
}

// The live finalizers are replaced, through an accessor.
type finalizers struct{ client.Client }

func (r *finalizers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.SetFinalizers([]string{"example.com/cleanup"}) // want "blind-replace warning"
	return ctrl.Result{}, r.Update(ctx, w)
}

// The secrets that the platform injects, inside CreateOrUpdate.
type serviceAccount struct{ client.Client }

func (r *serviceAccount) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	desired := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Secrets: []corev1.ObjectReference{{Name: "token"}}}
	live := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, live, func() error {
		live.Secrets = desired.Secrets // want "blind-replace warning"
		return nil
	})
	return ctrl.Result{}, err
}

// The webhooks, and the CA bundle injected into them.
type webhooks struct{ client.Client }

func (r *webhooks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &admissionregistrationv1.ValidatingWebhookConfiguration{}
	if err := r.Get(ctx, client.ObjectKey{Name: "widgets"}, live); err != nil {
		return ctrl.Result{}, err
	}
	live.Webhooks = []admissionregistrationv1.ValidatingWebhook{{Name: "widgets.example.com"}} // want "blind-replace warning"
	return ctrl.Result{}, r.Update(ctx, live)
}

// The whole object, which takes only its version from the live one.
type whole struct{ client.Client }

func (r *whole) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := build.Deployment(w)
	desired.ResourceVersion = live.ResourceVersion
	return ctrl.Result{}, r.Update(ctx, desired) // want "blind-replace warning"
}

// The replacement is in a generic function in another package.
type acrossPackages struct{ client.Client }

func (r *acrossPackages) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	build.CopyAnnotations(live, build.Deployment(w)) // want "blind-replace warning"
	return ctrl.Result{}, r.Update(ctx, live)
}

// Labels on the controller's own child are a note.
type childLabels struct{ client.Client }

func (r *childLabels) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	live.Labels = build.Deployment(w).Labels // want "blind-replace note"
	return ctrl.Result{}, r.Update(ctx, live)
}

func (r *childLabels) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&appsv1.Deployment{}).Complete(r)
}

// Right: the maps are merged.
type merged struct{ client.Client }

func (r *merged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	if live.Annotations == nil {
		live.Annotations = map[string]string{}
	}
	maps.Copy(live.Annotations, build.Deployment(w).Annotations)
	return ctrl.Result{}, r.Update(ctx, live)
}

// Right: the result of a merge is assigned.
type mergeAssigned struct{ client.Client }

func (r *mergeAssigned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	live.Annotations = labels.Merge(live.Annotations, build.Deployment(w).Annotations)
	return ctrl.Result{}, r.Update(ctx, live)
}

// Right: the live entries are merged into the desired object first.
type mergedIntoDesired struct{ client.Client }

func (r *mergedIntoDesired) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired := build.Deployment(w)
	for key, value := range live.Annotations {
		if _, ok := desired.Annotations[key]; !ok {
			desired.Annotations[key] = value
		}
	}
	live.Annotations = desired.Annotations
	return ctrl.Result{}, r.Update(ctx, live)
}

// Right: the live finalizers are filtered.
type filtered struct{ client.Client }

func (r *filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var kept []string
	for _, name := range w.Finalizers {
		if name != "example.com/cleanup" {
			kept = append(kept, name)
		}
	}
	w.Finalizers = kept
	return ctrl.Result{}, r.Update(ctx, w)
}

// Right: a new object has nothing to lose.
type created struct{ client.Client }

func (r *created) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d := build.Deployment(w)
	d.Annotations = w.Spec.Settings
	return ctrl.Result{}, r.Create(ctx, d)
}
