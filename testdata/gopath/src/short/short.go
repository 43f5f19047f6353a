// Package short uses stubs whose functions take fewer arguments than the real ones.
package short

import (
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Widget struct{ Size int }

// The object is the first argument.
func Plain(c client.Client, w *Widget) error {
	return c.Update(w) // want "plain warning"
}

// The closure is the first argument.
func Stale(c client.Client, name string) error {
	w := &Widget{}
	if err := c.Get(name, w); err != nil {
		return err
	}
	return retry.RetryOnConflict(func() error {
		return c.Update(w) // want "stale-retry error"
	})
}

// Right: read inside the retry.
func Retried(c client.Client, name string) error {
	return retry.RetryOnConflict(func() error {
		w := &Widget{}
		if err := c.Get(name, w); err != nil {
			return err
		}
		w.Size = 3
		return c.Update(w)
	})
}
