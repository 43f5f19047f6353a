package discarded

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	systemNamespace string
	options         struct{ prefix string }
)

// Package variables name the object.
type namedByVariables struct{ client.Client }

func (r *namedByVariables) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	r.Update(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: systemNamespace, Name: "token"}}) // want "discarded error"
	r.Apply(ctx, corev1ac.ConfigMap(options.prefix+"-limits", "default"), client.FieldOwner("limits"))      // want "discarded error"
	return ctrl.Result{}, nil
}
