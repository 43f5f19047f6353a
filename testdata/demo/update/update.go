package update

import "context"

type ObjectMeta struct{ Name, ResourceVersion string }

type Widget struct {
	ObjectMeta
	Size int
}

type Client interface {
	Update(ctx context.Context, w *Widget) error
}

// An Update on home-made types, with no retry.
func Resize(ctx context.Context, c Client, w *Widget) error {
	w.Size = 3
	return c.Update(ctx, w) // want "plain warning"
}
