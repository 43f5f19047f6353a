package enabled

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func newManager() (ctrl.Manager, error) {
	return ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{
		EnableReadYourWritesConsistency: new(true),
	}}})
}

// The List waits for the earlier Create.
type listed struct{ client.Client }

func (r *listed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"owner": cm.Name}); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	return ctrl.Result{}, r.Create(ctx, job)
}

// The Get of the owner waits for the Update that records the Create.
type recorded struct{ client.Client }

func (r *recorded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	if cm.Data["job"] != "" {
		return ctrl.Result{}, nil
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	if err := r.Create(ctx, job); err != nil {
		return ctrl.Result{}, err
	}
	cm.Data["job"] = job.Name
	return ctrl.Result{}, r.Update(ctx, cm)
}

// No read can observe the Create.
type unread struct{ client.Client }

func (r *unread) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	return ctrl.Result{}, r.Create(ctx, job) // want "duplicate-create warning"
}

// The List opts out.
type readOptsOut struct{ client.Client }

func (r *readOptsOut) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"owner": cm.Name}, client.DisableReadYourWritesConsistency); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	return ctrl.Result{}, r.Create(ctx, job) // want "duplicate-create warning"
}

// The Create opts out.
type writeOptsOut struct{ client.Client }

func (r *writeOptsOut) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"owner": cm.Name}); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	return ctrl.Result{}, r.Create(ctx, job, client.DisableReadYourWritesConsistency) // want "duplicate-create warning"
}

// The List bypasses the client.
type bareCache struct {
	client.Client
	cache cache.Cache
}

func (r *bareCache) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	var jobs batchv1.JobList
	if err := r.cache.List(ctx, &jobs, client.MatchingLabels{"owner": cm.Name}); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	return ctrl.Result{}, r.Create(ctx, job) // want "duplicate-create warning"
}

// The Create bypasses the client.
type typedCreate struct {
	client.Client
	clientset kubernetes.Interface
}

func (r *typedCreate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"owner": cm.Name}); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	_, err := r.clientset.BatchV1().Jobs(cm.Namespace).Create(ctx, job, metav1.CreateOptions{}) // want "duplicate-create warning"
	return ctrl.Result{}, err
}
