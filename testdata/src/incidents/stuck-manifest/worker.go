// Package stuckmanifest has the shape of the cluster-version-operator incident: a timer loop applies
// shuffled manifests in a callback, and stops at the first that fails.
package stuckmanifest

import (
	"context"
	"fmt"
	"math/rand"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/klog/v2"

	"example.com/fixtures/incidents/stuck-manifest/manifest"
)

type Worker struct {
	builder   manifest.Builder
	manifests []*unstructured.Unstructured
	notify    chan struct{}
}

func (w *Worker) Start(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.notify:
		case <-time.After(time.Minute):
		}
		if err := w.syncOnce(ctx); err != nil {
			klog.ErrorS(err, "sync failed")
		}
	}
}

func (w *Worker) syncOnce(ctx context.Context) error {
	all := slices.Clone(w.manifests)
	rand.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return manifest.InBatches(all, func(batch []*unstructured.Unstructured) error {
		for _, m := range batch {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := w.builder.For(m).Do(ctx); err != nil {
				return fmt.Errorf("%s: %w", m.GetName(), err) // want "early-exit warning"
			}
		}
		return nil
	})
}
