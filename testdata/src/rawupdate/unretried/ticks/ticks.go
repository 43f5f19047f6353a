package ticks

import (
	"context"
	"log"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/fixtures/api/v1"
)

// The next tick tries again. A select with no default ends in a panic that never runs.
func Tick(ctx context.Context, c client.Client, key client.ObjectKey) {
	ticker := time.NewTicker(time.Minute)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if err := stampOnTick(ctx, c, key); err != nil {
				log.Print(err)
			}
		}
	}
}

func stampOnTick(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Count++
	return c.Status().Update(ctx, w)
}

// The call at the start is only the first of many.
func Start(ctx context.Context, c client.Client, key client.ObjectKey) {
	if err := stampFromStart(ctx, c, key); err != nil {
		log.Print(err)
	}
	for range time.Tick(time.Minute) {
		if err := stampFromStart(ctx, c, key); err != nil {
			log.Print(err)
		}
	}
}

func stampFromStart(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Count++
	return c.Status().Update(ctx, w)
}

// The timer does other work.
func StartOnce(ctx context.Context, c client.Client, key client.ObjectKey) {
	if err := stampOnce(ctx, c, key); err != nil {
		log.Print(err)
	}
	for range time.Tick(time.Minute) {
		log.Print("alive")
	}
}

func stampOnce(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Count++
	return c.Status().Update(ctx, w) // want "unretried warning"
}
