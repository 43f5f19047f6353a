// Package ways holds values that pass through tables, iterators and writers on their way to the status.
package ways

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"slices"
	"strings"
	"text/template"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

var steps = []func(*v1.Widget){func(w *v1.Widget) {
	w.Status.Message = time.Now().String() // want "unstable-value error"
}}

func planned(yield func(func(*v1.Widget)) bool) {
	yield(func(w *v1.Widget) {
		w.Status.Phase = time.Now().String() // want "unstable-value error"
	})
}

// The step is listed in a package variable.
type tabled struct{ client.Client }

func (r *tabled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, step := range steps {
		step(w)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The steps come out of an iterator.
type iterated struct{ client.Client }

func (r *iterated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for step := range slices.Values([]func(*v1.Widget){func(w *v1.Widget) {
		w.Status.Hash = time.Now().String() // want "unstable-value error"
	}}) {
		step(w)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The steps are collected from the project's own iterator.
type collected struct{ client.Client }

func (r *collected) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, step := range slices.Collect(planned) {
		step(w)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The time is compressed and encoded.
type packed struct{ client.Client }

func (r *packed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var out bytes.Buffer
	text := base64.NewEncoder(base64.StdEncoding, &out)
	zipped := gzip.NewWriter(text)
	_, _ = zipped.Write([]byte(time.Now().String()))
	_, _ = zipped.Close(), text.Close()
	w.Status.Message = out.String() // want "unstable-value error"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// What is compressed is the same on every pass.
type packedSpec struct{ client.Client }

func (r *packedSpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	_, _ = zipped.Write([]byte(w.Spec.Image))
	_ = zipped.Close()
	w.Status.Message = out.String()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// The time goes through a template.
type rendered struct{ client.Client }

func (r *rendered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var out strings.Builder
	_ = template.Must(template.New("").Parse("{{.}}")).Execute(&out, time.Now())
	w.Status.Message = out.String() // want "unstable-value warning"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
