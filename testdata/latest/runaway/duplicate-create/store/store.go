package store

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/consistency"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The Create is recorded, and the next reconcile checks the record.
type tracked struct {
	client.Client
	store consistency.ConsistencyStore
}

func (r *tracked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.store.EnsureReady(req.NamespacedName); err != nil {
		return ctrl.Result{}, err
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"owner": cm.Name}); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	if err := r.Create(ctx, job); err != nil {
		return ctrl.Result{}, err
	}
	r.store.WroteAt(req.NamespacedName, cm.UID, batchv1.Resource("jobs"), job.ResourceVersion)
	return ctrl.Result{}, nil
}

// The record is never checked.
type unchecked struct {
	client.Client
	store consistency.ConsistencyStore
}

func (r *unchecked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"owner": cm.Name}); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	if err := r.Create(ctx, job); err != nil { // want "duplicate-create warning"
		return ctrl.Result{}, err
	}
	r.store.WroteAt(req.NamespacedName, cm.UID, batchv1.Resource("jobs"), job.ResourceVersion)
	return ctrl.Result{}, nil
}

// The result of the check is discarded.
type discarded struct {
	client.Client
	store consistency.ConsistencyStore
}

func (r *discarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	_ = r.store.EnsureReady(req.NamespacedName)
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"owner": cm.Name}); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	if err := r.Create(ctx, job); err != nil { // want "duplicate-create warning"
		return ctrl.Result{}, err
	}
	r.store.WroteAt(req.NamespacedName, cm.UID, batchv1.Resource("jobs"), job.ResourceVersion)
	return ctrl.Result{}, nil
}

// The Create is not recorded.
type unrecorded struct {
	client.Client
	store consistency.ConsistencyStore
}

func (r *unrecorded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cm := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, cm); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.store.EnsureReady(req.NamespacedName); err != nil {
		return ctrl.Result{}, err
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"owner": cm.Name}); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: cm.Name + "-"}}
	return ctrl.Result{}, r.Create(ctx, job) // want "duplicate-create warning"
}
