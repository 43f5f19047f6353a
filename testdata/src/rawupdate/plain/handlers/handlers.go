package handlers

import (
	"context"
	"net/http"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// A handler returns nothing, so whoever calls it cannot be a retry.
func Serve(c client.Client, route func(string, http.HandlerFunc), fail func(error)) {
	route("/resize", func(_ http.ResponseWriter, req *http.Request) {
		w := &v1.Widget{}
		if err := c.Get(req.Context(), client.ObjectKey{Name: req.FormValue("name")}, w); err != nil {
			return
		}
		w.Spec.Size++
		if err := c.Update(req.Context(), w); err != nil { // want "plain"
			fail(err)
		}
	})
}

// What is handed an error back may be one.
func Repeat(ctx context.Context, c client.Client, repeat func(func() error)) {
	repeat(func() error {
		w := &v1.Widget{}
		if err := c.Get(ctx, client.ObjectKey{Name: "main"}, w); err != nil {
			return err
		}
		w.Spec.Size++
		return c.Update(ctx, w)
	})
}
