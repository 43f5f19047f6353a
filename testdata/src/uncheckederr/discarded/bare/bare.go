// Package bare has a status sync that takes no argument, not even a receiver.
package bare

import "errors"

var connected bool

func syncStatus() error {
	if !connected {
		return errors.New("not connected")
	}
	return nil
}

// The name alone makes it a write.
func Run() {
	syncStatus() // want "discarded error"
}
