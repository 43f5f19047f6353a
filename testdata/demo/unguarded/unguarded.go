package unguarded

type Widget struct {
	Spec   struct{ Size int }
	Status struct{ Size int }
}

type Client struct{}

func (Client) Get(name string) (*Widget, error) { return &Widget{}, nil }
func (Client) UpdateStatus(w *Widget) error     { return nil }

// A function named Reconcile watches the kind that it fetches.
func Reconcile(c Client, name string) error {
	w, err := c.Get(name)
	if err != nil {
		return err
	}
	w.Status.Size = w.Spec.Size
	return c.UpdateStatus(w) // want "unguarded warning" "plain warning"
}
