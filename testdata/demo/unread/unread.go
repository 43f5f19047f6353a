package unread

import "errors"

type Controller struct{ ready bool }

func (c *Controller) SyncStatus() error {
	if !c.ready {
		return errors.New("not ready")
	}
	return nil
}

// SyncStatus is a status write, whatever its body shows.
func (c *Controller) Sync() {
	c.SyncStatus() // want "discarded error"
}
