package statuswriter

import "context"

type Widget struct{ Phase string }

type Writer interface {
	Update(ctx context.Context, obj any) error
}

type Client interface {
	Writer
	Status() Writer
}

// A receiver that has Status is a client, whatever the object looks like.
func Start(ctx context.Context, c Client, w *Widget) {
	w.Phase = "Running"
	c.Update(ctx, w) // want "discarded error" "unretried warning"
}
