// Package retried has a home-made retry helper, and a status writer that only its origin gives away.
package retried

type Pod struct{ Phase string }

type writer struct{}

func (writer) Update(any) error { return nil }

type Client struct{}

func (Client) Status() writer { return writer{} }

func (Client) Get(any) error { return nil }

func RetryOnConflict(attempt func() error) error { return attempt() }

func Bare(c Client, p *Pod) error {
	return c.Status().Update(p) // want "plain warning"
}

func Retried(c Client, p *Pod) error {
	return RetryOnConflict(func() error {
		if err := c.Get(p); err != nil {
			return err
		}
		return c.Status().Update(p)
	})
}
