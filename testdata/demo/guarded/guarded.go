package guarded

type Widget struct {
	Spec   struct{ Size int }
	Status struct{ Size int }
}

type Client interface {
	Patch(w *Widget) error
}

// Right: guarded, patched, and the error is returned.
func Reconcile(c Client, w *Widget) error {
	if w.Spec.Size > 0 {
		return nil
	}
	w.Spec.Size = 1
	return c.Patch(w)
}
