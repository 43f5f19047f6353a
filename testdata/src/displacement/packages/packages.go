// Package packages shows that the first package that can prove a defect reports it.
package packages

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/displacement/packages/helpers"
)

// Only this argument proves the defect.
func RemoveAsync(ctx context.Context, c client.Client, w *v1.Widget) error {
	return helpers.Remove(ctx, c, w, true) // want "discarded error: in Remove, when called by RemoveAsync, the error of Status" "unretried warning"
}

// Right: this argument avoids it.
func Remove(ctx context.Context, c client.Client, w *v1.Widget) error {
	return helpers.Remove(ctx, c, w, false)
}

// The helper's package reports this one.
func Publish(ctx context.Context, c client.Client, w *v1.Widget) {
	helpers.Publish(ctx, c, w)
}

// Only the kind shows that others write the annotations.
type annotator struct{ client.Client }

func (r *annotator) Reconcile(ctx context.Context, w *v1.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, helpers.Annotate(ctx, r.Client, client.ObjectKeyFromObject(w), &appsv1.Deployment{}) // want "blind-replace warning" "unguarded note"
}
