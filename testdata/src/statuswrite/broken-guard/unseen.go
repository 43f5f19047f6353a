package brokenguard

import (
	"context"
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// Whatever the unknown call does, it does to both sides.
func AliasAndUnknownCall(ctx context.Context, c client.Client, w *v1.Widget, observe func(*v1.Widget)) error {
	before := w
	observe(w)
	w.Status.Ready = true
	if reflect.DeepEqual(before.Status, w.Status) { // want "broken-guard error"
		return nil
	}
	return c.Status().Update(ctx, w)
}

// Right: the struct is copied before anything changes.
func ValueAndUnknownCall(ctx context.Context, c client.Client, w *v1.Widget, observe func(*v1.Widget)) error {
	before := w.Status
	observe(w)
	w.Status.Ready = true
	if reflect.DeepEqual(before, w.Status) {
		return nil
	}
	return c.Status().Update(ctx, w)
}
