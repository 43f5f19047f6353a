// Package kinds writes objects whose Go type does not tell their kind.
package kinds

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/model/helper"
)

type sweeper struct {
	client.Client
	dynamic dynamic.Interface
}

func (r *sweeper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var either client.Object = &corev1.Secret{}
	if req.Name == "public" {
		either = &corev1.ConfigMap{}
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&corev1.Pod{})
	byGroup, byName, byRequest := &unstructured.Unstructured{}, &unstructured.Unstructured{}, &unstructured.Unstructured{}
	byGroup.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("DaemonSet"))
	byName.SetAPIVersion("example.org/v2")
	byName.SetKind("Sprocket")
	byRequest.SetGroupVersionKind(schema.GroupVersionKind{Version: "v1", Kind: req.Name})
	policies := schema.GroupVersionResource{Group: "networking.k8s.io", Version: "v1", Resource: "networkpolicies"}
	converted, services, accounts := &unstructured.Unstructured{}, &corev1.ServiceList{}, &corev1.ServiceAccountList{}
	err = errors.Join(err, r.Scheme().Convert(either, converted, nil), r.List(ctx, services), r.List(ctx, accounts))
	var listed []client.Object
	for _, list := range []client.ObjectList{services, accounts} {
		_ = meta.EachListItem(list, func(item runtime.Object) error {
			listed = append(listed, item.(client.Object))
			return nil
		})
	}
	extracted, _ := meta.ExtractList(accounts)
	return ctrl.Result{}, errors.Join(err,
		r.Delete(ctx, converted),
		r.Delete(ctx, listed[0]),
		r.Delete(ctx, extracted[0].(client.Object)),
		r.Delete(ctx, either.DeepCopyObject().(client.Object)),
		r.Delete(ctx, &unstructured.Unstructured{Object: content}),
		r.Delete(ctx, &unstructured.Unstructured{Object: map[string]any{"apiVersion": "batch/v1", "kind": "Job"}}),
		r.Delete(ctx, &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}}),
		r.Delete(ctx, byGroup.DeepCopy()),
		r.Delete(ctx, byName),
		r.Delete(ctx, byRequest),
		r.dynamic.Resource(policies).Namespace(req.Namespace).Delete(ctx, req.Name, metav1.DeleteOptions{}),
		helper.Remove(ctx, r, &corev1.Service{}),
	)
}
